package dev.millrace.scheduler.store;

import static dev.millrace.extract.jdbc.testing.TestDatabase.Kind.POSTGRES;
import static dev.millrace.extract.jdbc.testing.TestDatabase.Kind.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.millrace.Pipeline;
import dev.millrace.Rows;
import dev.millrace.extract.jdbc.testing.OnDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase;
import dev.millrace.quality.testkit.TestKit;
import dev.millrace.run.Context;
import dev.millrace.run.RunFailedException;
import dev.millrace.run.RunResult;
import dev.millrace.scheduler.store.history.AttemptRecord;
import dev.millrace.scheduler.store.history.AttemptState;
import dev.millrace.scheduler.store.history.DocumentRecord;
import dev.millrace.scheduler.store.history.LoadRecord;
import dev.millrace.scheduler.store.history.RunKind;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.scheduler.store.history.TaskRecord;
import dev.millrace.scheduler.store.history.TaskState;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class PlainRunTest {
    private static Context telling(RunLog log) {
        return Context.create(Map.of()).withListener(log.listener());
    }

    /** A pipeline of one row, which does something while it runs. */
    private static Pipeline doing(String name, Runnable meanwhile) {
        return Pipeline.named(name)
                .from(TestKit.producer().part(name + ".csv", TestKit.rows("qty").row(1)))
                .filter(row -> {
                    meanwhile.run();
                    return true;
                })
                .to(TestKit.consumer("stock", "qty"));
    }

    private static RunRecord only(RunLog log, String pipeline) {
        List<RunRecord> runs = log.runs(RunQuery.all().dag(pipeline));
        assertThat(runs).hasSize(1);
        return runs.get(0);
    }

    private static AttemptRecord attemptOf(RunLog log, RunRecord run) {
        assertThat(log.attempts(run.id())).hasSize(1);
        return log.attempts(run.id()).get(0);
    }

    @OnDatabase({POSTGRES, SQLITE})
    void aPlainRunHasOneTaskAndOneAttemptAndIsNoSchedulersBusiness(TestDatabase database) {
        try (RunLog log = RunLog.at(database.url())) {
            RunResult result = doing("sales", () -> {
                        log.flush();
                        assertThat(only(log, "sales").state()).isEqualTo(RunState.RUNNING);
                        Samples.commit(log, turn -> {
                            assertThat(turn.unfinished().runs()).isEmpty();
                            assertThat(turn.since(0).tasks()).isEmpty();
                        });
                    })
                    .run(telling(log));

            RunRecord run = only(log, "sales");
            assertThat(run)
                    .extracting(RunRecord::kind, RunRecord::state, RunRecord::name)
                    .containsExactly(RunKind.PIPELINE, RunState.SUCCESS, "pipeline__" + result.runId());
            assertThat(log.tasks(run.id()))
                    .extracting(TaskRecord::task, TaskRecord::state)
                    .containsExactly(tuple("sales", TaskState.SUCCESS));
            assertThat(attemptOf(log, run).state()).isEqualTo(AttemptState.SUCCESS);
            assertThat(log.loads(attemptOf(log, run).id()))
                    .extracting(LoadRecord::rows)
                    .containsExactly(result.rows());
        }
    }

    @OnDatabase({POSTGRES, SQLITE})
    void aFailedRunIsRecordedButNotADryRunOrAStream(TestDatabase database) {
        try (RunLog log = RunLog.at(database.url())) {
            doing("rehearsed", () -> {}).dryRun(telling(log));
            Rows.from(TestKit.rows("qty").row(1)).toList(telling(log));
            assertThatThrownBy(() -> doing("sales", () -> {
                                throw new IllegalStateException("boom");
                            })
                            .run(telling(log)))
                    .isInstanceOf(RunFailedException.class);

            assertThat(log.runs(RunQuery.all()))
                    .extracting(RunRecord::dag, RunRecord::state)
                    .containsExactly(tuple("sales", RunState.FAILED));
            assertThat(attemptOf(log, only(log, "sales")).reason().orElseThrow())
                    .contains("boom");
        }
    }

    @OnDatabase({POSTGRES, SQLITE})
    void concurrentAndNestedRunsAreKeptApartEvenUnderOneRunId(TestDatabase database) throws Exception {
        try (RunLog log = RunLog.at(database.url())) {
            Context context = telling(log).withVariable("AF_RUN_ID", "same");
            Phaser both = new Phaser(2);
            Pipeline inner = doing("inner", both::arriveAndAwaitAdvance);
            FutureTask<RunResult> other = new FutureTask<>(() -> inner.run(context));
            new Thread(other).start();
            doing("outer", () -> inner.run(context)).run(context);
            other.get();

            List<RunRecord> runs = log.runs(RunQuery.all());
            assertThat(runs).extracting(RunRecord::dag).containsExactlyInAnyOrder("outer", "inner", "inner");
            assertThat(runs).allSatisfy(run -> {
                assertThat(run.state()).isEqualTo(RunState.SUCCESS);
                assertThat(log.documents(attemptOf(log, run).id()))
                        .extracting(DocumentRecord::name)
                        .containsExactly(run.dag() + ".csv");
            });
        }
    }

    @OnDatabase({POSTGRES, SQLITE})
    void aRunWhoseLeaseRunsOutIsLostUntilItProvesToBeAlive(TestDatabase database) {
        Unsteady source = new Unsteady(database::connect);
        try (RunLog log = RunLog.on(source.dataSource());
                RunLog reader = RunLog.at(database.url())) {
            doing("sales", () -> {
                        log.flush();
                        source.away.set(true);
                        assertThat(only(reader, "sales").state()).isEqualTo(RunState.RUNNING);
                        database.execute("update millrace_lease set expires_at = '2000-01-01T00:00:00.000000Z'");

                        RunRecord run = only(reader, "sales");
                        assertThat(run.state()).isEqualTo(RunState.FAILED);
                        assertThat(run.endedAt()).isPresent();
                        assertThat(attemptOf(reader, run).state()).isEqualTo(AttemptState.LOST);
                        assertThat(reader.tasks(run.id()).get(0).reason().orElseThrow())
                                .startsWith("Its process ended");
                        source.away.set(false);
                    })
                    .run(telling(log));

            assertThat(only(reader, "sales").state()).isEqualTo(RunState.SUCCESS);
            assertThat(attemptOf(reader, only(reader, "sales")).state()).isEqualTo(AttemptState.SUCCESS);
        }
    }

    @OnDatabase({POSTGRES, SQLITE})
    void aRunSucceedsWhileTheLogIsAwayAndIsRecordedOnceWhenItIsBack(TestDatabase database) {
        Unsteady source = new Unsteady(database::connect);
        try (RunLog log = RunLog.on(source.dataSource())) {
            source.away.set(true);
            assertThat(doing("sales", () -> {}).run(telling(log)).succeeded()).isTrue();
            source.away.set(false);
            log.flush();
            source.losesAnswerToCommit.set(true);
            doing("doubtful", () -> {}).run(telling(log));
            log.flush();

            assertThat(log.runs(RunQuery.all()))
                    .extracting(RunRecord::dag, RunRecord::state)
                    .containsExactly(tuple("doubtful", RunState.SUCCESS), tuple("sales", RunState.SUCCESS));
            assertThat(log.loadsOf("sales.csv", 10)).hasSize(1);
        }
    }
}
