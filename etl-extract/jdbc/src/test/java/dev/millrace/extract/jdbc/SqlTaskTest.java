package dev.millrace.extract.jdbc;

import static dev.millrace.extract.jdbc.testing.TestDatabase.Kind.POSTGRES;
import static dev.millrace.extract.jdbc.testing.TestDatabase.Kind.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.Rows;
import dev.millrace.data.Entity;
import dev.millrace.data.ModelException;
import dev.millrace.extract.jdbc.testing.OnDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase;
import dev.millrace.quality.testkit.TestAttempt;
import dev.millrace.run.Context;
import dev.millrace.run.RunListener;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import dev.millrace.task.TaskType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SqlTaskTest {
    private static final Sql DWH = Sql.on("dwh");

    private final List<String> lines = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    private Context on(TestDatabase db) {
        return Context.create(Map.of())
                .withConnection("dwh", db.url())
                .withVariable("ds", "2026-01-02")
                .withListener(new RunListener() {
                    @Override
                    public void logged(System.Logger.Level level, String line) {
                        lines.add(level + " " + line);
                    }
                });
    }

    private Task ofType(String type, Map<String, Object> settings) {
        return Context.create(Map.of())
                .handler(TaskType.class, type)
                .factory()
                .apply(Entity.of("task").withFolder(folder).withAnnotations(settings));
    }

    @OnDatabase({POSTGRES, SQLITE})
    void itsValueIsWhatItSelectsOrElseCounts(TestDatabase db) throws Exception {
        db.execute("create table t (region varchar(9), n int)");
        Files.writeString(folder.resolve("2026-01-02.sql"), "insert into t values (:params.region, 1), ('south', 2)");
        TestAttempt attempt = new TestAttempt(on(db).withVariable("params", Map.of("region", "north")));

        assertThat(ofType("sql", Map.of("file", "{{ ds }}.sql")).execute(attempt))
                .isEqualTo(Outcome.done(2L));
        assertThat(ofType("sql", Map.of("folder", ".")).execute(attempt)).isEqualTo(Outcome.done(2L));
        assertThat(ofType("sql", Map.of("sql", "select distinct * from t where n = 1"))
                        .execute(attempt))
                .isEqualTo(Outcome.done(List.of(Map.of("region", "north", "n", 1L))));
        assertThat(DWH.text("select :absent").execute(attempt)).isInstanceOf(Outcome.Failed.class);
    }

    @OnDatabase(POSTGRES)
    void itBindsAZonedTimeAndTakesColumnsOfAnyType(TestDatabase db) {
        Context context = on(db).withVariable("start", ZonedDateTime.parse("2026-01-02T06:00+01:00[Europe/Berlin]"));

        assertThat(DWH.text("select pg_sleep(0) as v, :start = timestamptz '2026-01-02 05:00Z' as same")
                        .execute(new TestAttempt(context)))
                .isEqualTo(Outcome.done(List.of(Map.of("v", "", "same", true))));
    }

    @Test
    void aTaskHasOneSourceOfSql() {
        assertThatThrownBy(() -> ofType("sql", Map.of("sql", "select 1", "file", "a.sql")))
                .isInstanceOf(ModelException.class);
        assertThatThrownBy(() -> ofType("sqlSensor", Map.of())).hasMessageContaining("\"sql\"");
    }

    @OnDatabase({POSTGRES, SQLITE})
    void aBranchGoesByTheFirstCellOrByTheIdsThatItSelects(TestDatabase db) throws Exception {
        TestAttempt attempt = new TestAttempt(on(db));
        for (String query : List.of("1 = 1", "7", "'Yes'", "1 = 2", "0.0", "null", "1 where 1 = 2")) {
            Task branch = ofType("sqlBranch", Map.of("sql", "select " + query, "ifTrue", "a, b", "ifFalse", "c"));

            assertThat(branch.execute(attempt))
                    .as(query)
                    .isEqualTo(query.matches("1 = 1|7|'Yes'") ? Outcome.follow("a", "b") : Outcome.follow("c"));
        }
        assertThat(DWH.text("select 'maybe'").branch(List.of("a"), List.of()).execute(attempt))
                .isInstanceOf(Outcome.Failed.class);
        assertThat(ofType("sqlBranch", Map.of("sql", "select 'a' union all select 'b'"))
                        .execute(attempt))
                .isEqualTo(Outcome.follow("a", "b"));
    }

    @OnDatabase({POSTGRES, SQLITE})
    void aSensorWaitsUntilTheFirstCellIsTrue(TestDatabase db) throws Exception {
        db.execute("create table t (n int)");
        Task sensor = ofType("sqlSensor", Map.of("sql", "select count(*) as n from t", "pokeInterval", "PT5S"));
        TestAttempt attempt = new TestAttempt(on(db));

        assertThat(sensor.execute(attempt)).isEqualTo(Outcome.notYet(Duration.ofSeconds(5)));
        db.execute("insert into t values (0)");
        assertThat(sensor.execute(attempt)).isEqualTo(Outcome.done(Map.of("n", 1L)));
    }

    @OnDatabase({POSTGRES, SQLITE})
    void whatSqlLogsOutlivesItsRollbackAndShowsNoSecret(TestDatabase db) {
        db.execute("create table t (n int check (n > 0))");
        Sql sql = DWH.text("""
                select to_log('Loading ' || :ds || ' with ' || :api_token);
                insert into t values (1);
                insert into t values (-length(TO_LOG('too low', 'error')))""");
        TestAttempt attempt = new TestAttempt(on(db).withVariable("api_token", "s3cret-word"));

        assertThatThrownBy(() -> sql.execute(attempt)).hasMessageContaining("line 3");

        assertThat(lines).containsExactly("INFO Loading 2026-01-02 with ***", "ERROR too low");
        assertThat(db.rows("select n from t")).isEmpty();
        assertThatThrownBy(() -> DWH.text("select to_log('a', 'loud')").execute(attempt))
                .hasMessageContaining("debug, info, warning or error");
    }

    @OnDatabase(POSTGRES)
    void blocksAndLaterFetchesLogToo(TestDatabase db) {
        DWH.text("do $$ begin perform to_log('to_log(x)'); raise warning 'plain'; end $$")
                .text("select to_log(n::text) from generate_series(1, 2500) n")
                .run(on(db));

        assertThat(lines)
                .hasSize(2502)
                .startsWith("INFO to_log(x)", "WARNING plain")
                .endsWith("INFO 2500");
    }

    @OnDatabase(POSTGRES)
    void aReadOnlyQueryIsToldToInstallTheFunctionAndThenLogs(TestDatabase db) {
        var rows = Rows.from(Query.of(db.url(), "select to_log(n::text) from generate_series(1, 20) n"));

        assertThatThrownBy(() -> rows.toList(on(db))).hasMessageContaining("millrace functions --install");

        DWH.postgresFunctions("public").run(on(db).withoutListeners());
        assertThat(rows.toList(on(db))).hasSize(20);
        assertThat(lines).endsWith("INFO 19", "INFO 20");
    }

    @OnDatabase({POSTGRES, SQLITE})
    @Timeout(60)
    void aLineComesWhileItsStatementRunsAndAnInterruptCancelsThat(TestDatabase db) {
        db.execute("create table t (n int)");
        Thread attempt = Thread.currentThread();
        Context context = on(db).withListener(new RunListener() {
            @Override
            public void logged(System.Logger.Level level, String line) {
                attempt.interrupt();
            }
        });
        String endless = db.kind() == POSTGRES
                ? "select to_log('begun'), pg_sleep(600)"
                : "with recursive r(n) as (select length(to_log('begun')) union all select n from r) select sum(n) from r";
        Sql sql = DWH.text("insert into t values (1)").text(endless);

        assertThatThrownBy(() -> sql.execute(new TestAttempt(context))).hasMessageContaining("on an interrupt");

        assertThat(Thread.interrupted()).isTrue();
        assertThat(db.rows("select n from t")).isEmpty();
    }
}
