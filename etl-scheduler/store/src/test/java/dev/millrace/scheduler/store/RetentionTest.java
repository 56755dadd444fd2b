package dev.millrace.scheduler.store;

import static dev.millrace.extract.jdbc.testing.TestDatabase.Kind.POSTGRES;
import static dev.millrace.extract.jdbc.testing.TestDatabase.Kind.SQLITE;
import static dev.millrace.scheduler.store.Samples.NOON;
import static dev.millrace.scheduler.store.Samples.aRun;
import static dev.millrace.scheduler.store.Samples.aTask;
import static dev.millrace.scheduler.store.Samples.anAttempt;
import static dev.millrace.scheduler.store.Samples.commit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.data.ModelException;
import dev.millrace.extract.jdbc.testing.OnDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase;
import dev.millrace.scheduler.store.history.RunKind;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.scheduler.store.history.TaskState;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RetentionTest {
    private static void add(RunLog log, RunRecord... runs) {
        commit(
                log,
                turn -> Stream.of(runs).forEach(run -> {
                    turn.save(run);
                    turn.save(aTask(run.id(), "a", TaskState.SUCCESS));
                    turn.beginAttempt(anAttempt(run.id() + 10_000, run.id()));
                }));
    }

    private static RunRecord manual(long id, String dag) {
        return aRun(id, dag, RunState.SUCCESS, RunKind.MANUAL, OptionalLong.empty());
    }

    private static void assertKept(TestDatabase database, String... runs) {
        for (String ids :
                List.of("id from millrace_run", "run_id from millrace_task", "run_id from millrace_attempt")) {
            assertThat(database.rows("select " + ids + " order by 1")).containsExactly(runs);
        }
    }

    @OnDatabase({POSTGRES, SQLITE})
    void runsThatEndedTooLongAgoGoWithTheirTasksAndAttempts(TestDatabase database) {
        try (RunLog log = RunLog.at(database.url())) {
            add(log, manual(1, "sales"), manual(2, "stock"), manual(3, "sales"), manual(4, "sales"));

            assertThat(log.prune(Retention.ofAge(Duration.ofSeconds(Long.MAX_VALUE))))
                    .isZero();
            assertThat(log.prune(Retention.ofAge(Duration.ofHours(5)).asOf(NOON.plus(Duration.ofHours(10)))))
                    .isEqualTo(2);
            assertKept(database, "3", "4");
        }
    }

    @OnDatabase({POSTGRES, SQLITE})
    void aCountHoldsForEachDagOverManyTransactions(TestDatabase database) {
        try (RunLog log = RunLog.at(database.url())) {
            add(
                    log,
                    LongStream.rangeClosed(1, 1500)
                            .mapToObj(id -> manual(id, id <= 3 ? "stock" : "sales"))
                            .toArray(RunRecord[]::new));

            assertThat(log.prune(Retention.ofAge(Duration.ofDays(1))
                            .asOf(NOON)
                            .atMost(2)
                            .dag("sales")))
                    .isEqualTo(1495);
            assertKept(database, "1", "2", "3", "1499", "1500");
            assertThat(log.prune(Retention.ofRuns(1))).isEqualTo(3);
            assertKept(database, "3", "1500");
        }
    }

    @OnDatabase({POSTGRES, SQLITE})
    void whatASchedulerMayStillNeedIsSpared(TestDatabase database) {
        try (RunLog log = RunLog.at(database.url())) {
            add(
                    log,
                    aRun(1, "sales", RunState.SUCCESS),
                    aRun(2, "sales", RunState.FAILED),
                    aRun(3, "sales", RunState.RUNNING),
                    aRun(4, "sales", RunState.SUCCESS),
                    aRun(5, "sales", RunState.SUCCESS),
                    manual(6, "sales"),
                    aRun(7, "stock", RunState.SUCCESS, RunKind.TRIGGERED, OptionalLong.of(3)),
                    aRun(8, "stock", RunState.SUCCESS, RunKind.TRIGGERED, OptionalLong.of(5)));

            assertThat(log.prune(Retention.ofRuns(0))).isEqualTo(4);
            assertKept(database, "2", "3", "5", "7");
        }
    }

    @OnDatabase({POSTGRES, SQLITE})
    void aSchedulerThatMissedTheEndOfAPrunedRunIsToldToStartAgain(TestDatabase database) {
        try (RunLog log = RunLog.at(database.url())) {
            long running = commit(
                    log, turn -> turn.save(aRun(1, "sales", RunState.RUNNING, RunKind.MANUAL, OptionalLong.empty())));
            long ended = commit(log, turn -> turn.save(manual(1, "sales")));
            commit(log, turn -> assertThat(turn.remembersSince(running)).isTrue());

            log.prune(Retention.ofRuns(0));

            commit(log, turn -> {
                assertThat(turn.remembersSince(running)).isFalse();
                assertThat(turn.remembersSince(ended)).isTrue();
                assertThat(turn.remembersSince(ended + 1)).isFalse();
            });
        }
    }

    @Test
    void aNegativeLimitIsRefused() {
        assertThatThrownBy(() -> Retention.ofRuns(-1)).isInstanceOf(ModelException.class);
        assertThatThrownBy(() -> Retention.ofAge(Duration.ofDays(-1))).isInstanceOf(ModelException.class);
        assertThatThrownBy(() -> RunQuery.all().limit(-1)).isInstanceOf(ModelException.class);
    }
}
