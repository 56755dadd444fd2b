package dev.millrace.scheduler;

import static dev.millrace.scheduler.Schedulers.states;
import static dev.millrace.scheduler.Schedulers.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.extract.jdbc.testing.OnDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase.Kind;
import dev.millrace.scheduler.dag.Dag;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.history.AttemptState;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

class ThreadedSchedulerTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @OnDatabase({Kind.POSTGRES, Kind.SQLITE})
    void aChainPassesItsValueOnAndAFanRunsEachTaskOnce(TestDatabase database) {
        Dag.Builder dag = Dag.named("big").task("hop0", attempt -> Outcome.done(0));
        for (int i = 1; i <= 50; i++) {
            String before = "hop" + (i - 1);
            dag = dag.task(
                    "hop" + i,
                    attempt -> Outcome.done((Long) attempt.valueOf(before).orElseThrow() + 1),
                    task -> task.after(before));
        }
        Queue<String> ran = new ConcurrentLinkedQueue<>();
        for (int i = 0; i < 500; i++) {
            dag = dag.task("fan" + i, Task.of(attempt -> ran.add(attempt.taskId())));
        }

        try (RunLog log = RunLog.at(database.url());
                Scheduler scheduler = Scheduler.on(log).add(dag.build()).start()) {
            RunRecord run = scheduler.await(scheduler.dag("big").trigger(), PATIENCE);

            assertThat(run.state()).isEqualTo(RunState.SUCCESS);
            assertThat(task(scheduler, run, "hop50").value()).contains("50");
            assertThat(ran).hasSize(500).doesNotHaveDuplicates();
            assertThat(states(scheduler, run).values()).containsOnly("success");
            assertThat(log.attempts(run.id()))
                    .hasSize(551)
                    .allMatch(attempt -> attempt.state() == AttemptState.SUCCESS);
        }
    }
}
