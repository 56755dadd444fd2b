package dev.millrace.load.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.BadRows;
import dev.millrace.Pipeline;
import dev.millrace.data.Attribute;
import dev.millrace.data.DataType;
import dev.millrace.extract.jdbc.testing.OnDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase.Kind;
import dev.millrace.run.RunResult;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Loads of several chunks, each of which is sent without waiting for its answer. */
class LargeCopyTest {
    /** About sixty of them fill a chunk. */
    private static final String WIDE = "x".repeat(25_000);

    private static final int ROWS = 250;
    private static final String COLUMNS = " (id bigint primary key, qty integer check (qty >= 0), note text)";

    private static Given notes() {
        return new Given(
                Attribute.of("id", DataType.INT64),
                Attribute.of("qty", DataType.INTEGER),
                Attribute.of("note", DataType.TEXT));
    }

    private static Given good() {
        Given given = notes();
        for (long id = 1; id <= ROWS; id++) {
            given.row(id, 1, WIDE);
        }
        return given;
    }

    /** A server that limits a statement's time gets the plain way. */
    @OnDatabase(Kind.POSTGRES)
    void itStoresAndRefusesWhatThePlainWayDoes(TestDatabase db) {
        String limited = db.url() + (db.url().contains("?") ? "&" : "?") + "options=-c%20statement_timeout=600000";
        for (int seed = 0; seed < 4; seed++) {
            Random random = new Random(seed);
            Given given = notes();
            Set<String> kept = new TreeSet<>();
            for (long id = 1; id <= 2 * ROWS; id++) {
                boolean bad = random.nextInt(60) == 0;
                given.row(id, bad ? -1 : 1, WIDE);
                if (!bad) {
                    kept.add(Long.toString(id));
                }
                if (id == ROWS && seed % 2 == 1) {
                    given.cutOff();
                    kept.clear();
                } else if (id == ROWS) {
                    given.nextDocument();
                }
            }

            List<Object> ahead = load(given, db, db.url(), seed >= 2);

            assertThat(ahead)
                    .as("seed " + seed)
                    .isEqualTo(load(given, db, limited, seed >= 2))
                    .contains(kept);
        }
    }

    private static List<Object> load(Given given, TestDatabase db, String url, boolean upserts) {
        db.execute("drop table if exists notes", "create table notes" + COLUMNS);
        Table table = Table.of(url, "notes");
        RunResult result = given.into(upserts ? table.upsertOn("id") : table);
        return List.of(
                result.rows().toString(),
                // How many of a skipped document's bad rows had been found depends on where its chunks ended.
                result.badRows().stream()
                        .map(bad -> bad.origin().toString())
                        .filter(origin -> origin.startsWith("b.csv"))
                        .collect(Collectors.toSet()),
                new TreeSet<>(db.rows("select id from notes where length(note) = " + WIDE.length())));
    }

    @OnDatabase(Kind.POSTGRES)
    void aRowThatIsRefusedInTheLastChunkButOneFailsTheRunAndLeavesNothing(TestDatabase db) {
        db.execute("create table notes" + COLUMNS);
        Given given = good().row(0L, -1, "");
        for (long id = ROWS + 1; id <= ROWS + 70; id++) {
            given.row(id, 1, WIDE);
        }

        assertThatThrownBy(() -> given.into(Table.of(db.url(), "notes"), BadRows.fail()))
                .hasMessageContaining("a.csv line " + (ROWS + 1));
        assertThat(db.rows("select count(*) from notes")).containsExactly("0");
    }

    @OnDatabase(Kind.POSTGRES)
    void aSecondConsumerOfTheSameTransactionIsNotKeptWaiting(TestDatabase db) {
        db.execute("create table notes" + COLUMNS, "create table ids (id bigint)");
        Given given = good();

        Pipeline.named("test")
                .from(run -> given)
                .to(Table.of(db.url(), "notes"), RowSql.of(db.url(), "ids").query("insert into ids values (:id)"))
                .run();

        assertThat(db.rows("select count(*) from notes join ids using (id)")).containsExactly(Integer.toString(ROWS));
    }
}
