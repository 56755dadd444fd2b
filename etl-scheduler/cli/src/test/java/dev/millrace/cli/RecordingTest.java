package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.millrace.data.Origin;
import dev.millrace.data.Problem;
import dev.millrace.run.PartResult;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.RunQuery;
import dev.millrace.scheduler.store.history.DocumentRecord;
import dev.millrace.scheduler.store.history.ProblemRecord;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
    private Workplace place;
    private String log;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        place = new Workplace(folder);
        log = "jdbc:sqlite:" + folder.resolve("log.db");
    }

    @Test
    void aLoadIsRecordedInTheNamedLogButARehearsalDoesNotEvenCreateIt() throws IOException, SQLException {
        Path stock = place.file("stock.csv", "sku,qty\nT,2\nS,1\n");

        Call.of("load", stock, "--into", place.database(), "--log", log, "--dry-run")
                .lines();
        assertThat(place.folder().resolve("log.db")).doesNotExist();
        Call.of("load", stock, "--into", place.database(), "--log", log).lines();

        assertThat(Workplace.query(log, "select dag_id || ' ' || kind || ' ' || state from millrace_run"))
                .containsExactly("stock pipeline success");
        assertThat(Workplace.query(log, "select name || ' ' || consumer || ' ' || rows_written from millrace_document"))
                .containsExactly("stock.csv stock 2");
    }

    @Test
    void theLogMayShareAFileWithTheTables() throws IOException, SQLException {
        Path stock = place.file("stock.csv", "sku,qty\n" + "T,2\n".repeat(20_000));

        for (int i = 0; i < 3; i++) {
            Call.of("load", stock, "--into", place.database(), "--log", place.database())
                    .lines();
        }

        assertThat(Workplace.query(place.database(), "select sum(rows_written) from millrace_document"))
                .containsExactly("60000");
    }

    @Test
    void aRunThatFailsHalfWayTellsWhatWasCommittedAndWhichCellStoppedIt() throws IOException {
        place.file("a1.csv", "sku,qty\nT,2\nS,1\n");
        place.file("a2.csv", "sku,qty\nT,2\nS,many\n");
        place.file("b.csv", "sku,qty\nU,3\n");
        String attributes =
                "'attributes': [{'name': 'sku', 'dataType': 'string'}, {'name': 'qty', 'dataType': 'integer'}]";
        String source =
                "{'$type': 'CSVFileEntity', 'name': '%s', 'annotations': {'location': '%<s*.csv', 'skipLoaded': true}, "
                        + attributes + "}";
        String target =
                "{'$type': 'LocalEntity', 'name': '%s', 'annotations': {'precreateEntity': true}, " + attributes + "}";
        Path producer = place.model("in.json", source.formatted("b"), source.formatted("a"));
        Path consumer = place.model("out.json", target.formatted("b"), target.formatted("a"));

        Call call = Call.in(
                Map.of("MILLRACE_LOG", log),
                Set.of(),
                "run",
                "--producer",
                producer,
                "--consumer",
                consumer,
                "--connection",
                "dwh=" + place.database());

        assertThat(call.status()).as(call.err()).isEqualTo(1);
        try (RunLog recorded = RunLog.at(log)) {
            RunRecord run = recorded.runs(RunQuery.all()).get(0);
            long attempt = recorded.attempts(run.id()).get(0).id();
            assertThat(run.state()).isEqualTo(RunState.FAILED);
            assertThat(recorded.documents(attempt))
                    .extracting(
                            DocumentRecord::name,
                            DocumentRecord::status,
                            DocumentRecord::consumer,
                            DocumentRecord::rows)
                    .containsExactlyInAnyOrder(
                            tuple("b.csv", PartResult.Status.LOADED, Optional.of("b"), OptionalLong.of(1)),
                            tuple("a1.csv", PartResult.Status.LOADED, Optional.of("a"), OptionalLong.of(2)),
                            tuple("a2.csv", PartResult.Status.FAILED, Optional.empty(), OptionalLong.empty()));
            assertThat(recorded.problems(attempt))
                    .extracting(ProblemRecord::problem)
                    .extracting(Problem::origin, Problem::attribute, Problem::value)
                    .containsExactly(tuple(Origin.ofLine("a2.csv", 3).atColumn(2), "qty", "many"));
        }
    }
}
