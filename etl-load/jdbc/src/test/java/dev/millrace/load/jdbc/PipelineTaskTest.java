package dev.millrace.load.jdbc;

import static dev.millrace.extract.jdbc.testing.TestDatabase.Kind.POSTGRES;
import static dev.millrace.extract.jdbc.testing.TestDatabase.Kind.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.Pipeline;
import dev.millrace.XCom;
import dev.millrace.data.Entity;
import dev.millrace.data.ModelException;
import dev.millrace.extract.csv.Csv;
import dev.millrace.extract.jdbc.Query;
import dev.millrace.extract.jdbc.Sql;
import dev.millrace.extract.jdbc.testing.OnDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase;
import dev.millrace.quality.testkit.TestAttempt;
import dev.millrace.run.Context;
import dev.millrace.run.RunFailedException;
import dev.millrace.run.RunListener;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import dev.millrace.task.TaskType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelineTaskTest {
    private static final Context NONE = Context.create(Map.of());

    @TempDir
    Path folder;

    @OnDatabase(POSTGRES)
    void itsValueHasTheCountsAndTheXComsAsPlainData(TestDatabase db) {
        Outcome outcome = Pipeline.named("days")
                .from(Query.of(db.url(), "select 1 as n, date '2026-01-02' as day, null::text as note"))
                .to(XCom.named("days"))
                .execute(new TestAttempt(NONE));

        assertThat(((Outcome.Done) outcome).value().orElseThrow().toString())
                .contains("read=1,", "inserted=1,", "deleted=0,", "documents={loaded=1, skipped=0}")
                .endsWith("xcoms={days=[{n=1, day=2026-01-02, note=null}]}}");
    }

    @OnDatabase(SQLITE)
    void theModelsAreReadAtEachAttemptAndAWrongOneIsNotRetried(TestDatabase db) throws Exception {
        Site site = new Site(folder, db);
        site.write("stock.csv", "n\n5\n");
        site.model("in", Site.csv("stock", "", ""));
        Task task = ofType(Map.of(
                "producer", "in.json", "consumer", "out.json", "variables", Map.of("t", "stock_{{ ds_nodash }}")));
        TestAttempt attempt = new TestAttempt(site.context().withVariable("ds_nodash", "20260101"));

        assertThat(task.execute(attempt))
                .isInstanceOfSatisfying(
                        Outcome.Failed.class,
                        failed -> assertThat(failed.reason()).contains("out.json"));

        site.model("out", Site.table("stock", "'table': '{{ t }}'", ""));
        assertThat(task.execute(attempt)).isInstanceOf(Outcome.Done.class);
        assertThat(db.rows("select n from stock_20260101")).containsExactly("5");
    }

    @Test
    void aMissingModelIsNamedWhenTheTaskIsMade() {
        assertThatThrownBy(() -> ofType(Map.of("producer", "in.json")))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining("\"consumer\"");
    }

    @OnDatabase(POSTGRES)
    void aFailureIsRetriedOnlyIfNothingWasCommitted(TestDatabase db) throws Exception {
        db.execute("create table strict (n int unique deferrable initially deferred)");
        String other = "jdbc:sqlite:" + folder.resolve("other.db");
        var rows = Pipeline.named("twins").from(Csv.from(Files.writeString(folder.resolve("a.csv"), "n\n1\n1\n")));
        Table strict = Table.of(db.url(), "strict");
        TestAttempt attempt = new TestAttempt(NONE);

        assertThatThrownBy(() -> rows.to(strict).execute(attempt)).isInstanceOf(RunFailedException.class);

        assertThat(rows.to(strict, Table.of(other, "lax").create()).execute(attempt))
                .isInstanceOfSatisfying(
                        Outcome.Failed.class,
                        failed -> assertThat(failed.reason()).contains("had committed already", "not retried"));
        assertThat(Sql.of(other).text("select count(*) from lax").value(Long.class, NONE))
                .contains(2L);
    }

    @OnDatabase({POSTGRES, SQLITE})
    void theSqlOfALoadLogsThoughTheLoadIsRolledBack(TestDatabase db) throws Exception {
        db.execute("create table t (s varchar(9))");
        List<String> lines = new ArrayList<>();
        Context context = NONE.withListener(new RunListener() {
            @Override
            public synchronized void logged(System.Logger.Level level, String line) {
                lines.add(line);
            }
        });
        Pipeline pipeline = Pipeline.named("loud")
                .from(Csv.from(Files.writeString(folder.resolve("a.csv"), "s\na\nb\n")))
                .to(RowSql.of(db.url(), "t")
                        .query("insert into t values (to_log(:s))")
                        .before("select to_log('before')")
                        .after("select * from absent"));

        assertThatThrownBy(() -> pipeline.execute(new TestAttempt(context))).hasMessageContaining("absent");

        assertThat(lines).containsExactly("before", "a", "b");
        assertThat(db.rows("select s from t")).isEmpty();
    }

    private Task ofType(Map<String, Object> settings) {
        return NONE.handler(TaskType.class, "pipeline")
                .factory()
                .apply(Entity.of("load").withFolder(folder).withAnnotations(settings));
    }
}
