package dev.millrace.scheduler;

import static dev.millrace.scheduler.Schedulers.FAIL;
import static dev.millrace.scheduler.Schedulers.LONG;
import static dev.millrace.scheduler.Schedulers.START;
import static dev.millrace.scheduler.Schedulers.manual;
import static dev.millrace.scheduler.Schedulers.runs;
import static dev.millrace.scheduler.Schedulers.states;
import static dev.millrace.scheduler.Schedulers.task;
import static dev.millrace.scheduler.Schedulers.until;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.scheduler.control.DagControl;
import dev.millrace.scheduler.dag.Dag;
import dev.millrace.scheduler.dag.TriggerRule;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.RunQuery;
import dev.millrace.scheduler.store.history.AttemptRecord;
import dev.millrace.scheduler.store.history.AttemptState;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DagControlTest {
    private final List<String> ran = new ArrayList<>();
    private final Task note = Task.of(attempt -> ran.add(attempt.taskId()));

    @Test
    void aTriggeredRunCoversTheLastIntervalWithItsParameters() {
        Dag dag = Dag.named("d")
                .schedule("@daily")
                .param("region", "north")
                .param("limit", 10)
                .task("t", attempt -> Outcome.done(attempt.params()))
                .build();

        try (ManualScheduler scheduler = manual(dag)) {
            scheduler.advance(ofHours(5));
            DagControl elsewhere = DagControl.of(scheduler.log(), "d")
                    .withClock(scheduler.context().clock());
            RunRecord run = scheduler.await(elsewhere.trigger(Map.of("limit", "25")), ofHours(1));

            assertThat(run.intervalEnd()).isEqualTo(START);
            assertThat(task(scheduler, run, "t").value()).contains("{\"region\":\"north\",\"limit\":25}");
            assertThat(elsewhere.trigger().name()).isNotEqualTo(run.name());
            assertThat(elsewhere.trigger("order-7", Map.of())).isEqualTo(elsewhere.trigger("order-7", Map.of()));
        }
    }

    @Test
    void whatDoesNotExistIsNamed() {
        try (ManualScheduler scheduler =
                manual(Dag.named("sales").param("limit", 10).task("load", note).build())) {
            DagControl sales = scheduler.dag("sales");
            String run = sales.trigger().name();

            assertThatThrownBy(() -> scheduler.dag("sale").pause())
                    .hasMessageContainingAll("no DAG \"sale\"", "\"sales\"");
            assertThatThrownBy(() -> sales.trigger(Map.of("limt", 1)))
                    .hasMessageContainingAll("no parameter \"limt\"", "\"limit\"");
            assertThatThrownBy(() -> sales.trigger(Map.of("limit", "many")))
                    .hasMessageContaining("takes a number, not \"many\"");
            assertThatThrownBy(() -> sales.trigger("../up", Map.of())).hasMessageContaining("cannot be named");
            assertThatThrownBy(() -> sales.cancel("never")).hasMessageContaining("no run \"never\"");
            assertThatThrownBy(() -> sales.clear(run, "lod")).hasMessageContainingAll("no task \"lod\"", "\"load\"");
            assertThatThrownBy(() -> sales.backfill(START.minus(LONG), START))
                    .hasMessageContaining("no complete interval");
            assertThat(runs(scheduler)).hasSize(1);
        }
    }

    @Test
    void aPausedDagStartsNothingUntilItIsResumed() {
        Dag dag = Dag.named("d")
                .schedule("@daily")
                .start(START)
                .task("wait", until(START.plus(ofHours(25))))
                .task("load", note, task -> task.after("wait"))
                .build();

        try (ManualScheduler scheduler = manual(dag)) {
            scheduler.advance(ofDays(1));
            scheduler.dag("d").pause();
            RunRecord manual = scheduler.dag("d").trigger();
            scheduler.add(dag);
            scheduler.advance(ofDays(5));
            assertThat(ran).isEmpty();
            assertThatThrownBy(() -> scheduler.await(manual, ofHours(1)))
                    .hasMessageContaining("is still queued after PT1H");

            scheduler.dag("d").resume();
            scheduler.runDue();
            assertThat(runs(scheduler)).hasSize(3).allMatch(run -> run.state() == RunState.SUCCESS);
        }
    }

    @Test
    void aCancelledRunEndsItsTasksAndCanGoOnFromThere() {
        Dag dag = Dag.named("d")
                .task("first", note)
                .task("wait", until(START.plus(ofHours(1))), task -> task.after("first"))
                .task("last", note, task -> task.after("wait").triggerRule(TriggerRule.ALL_DONE))
                .build();

        try (ManualScheduler scheduler = manual(dag)) {
            RunRecord run = scheduler.dag("d").trigger();
            scheduler.runDue();
            assertThat(scheduler.dag("d").cancel(run.name()).state()).isEqualTo(RunState.CANCELLED);
            scheduler.advance(LONG);
            assertThat(states(scheduler, run))
                    .containsOnly(entry("first", "success"), entry("wait", "cancelled"), entry("last", "cancelled"));
            assertThat(scheduler.log().attempts(run.id()))
                    .extracting(AttemptRecord::state)
                    .containsExactly(AttemptState.SUCCESS, AttemptState.CANCELLED);

            assertThat(scheduler
                            .await(scheduler.dag("d").clear(run.name(), "last"), LONG)
                            .state())
                    .isEqualTo(RunState.CANCELLED);
            assertThat(scheduler
                            .await(scheduler.dag("d").clearFailed(run.name()), LONG)
                            .state())
                    .isEqualTo(RunState.SUCCESS);
            assertThat(ran).containsExactly("first", "last", "last");
        }
    }

    @Test
    void clearingRunsATaskAndAllAfterItAndABranchsChoiceStands() {
        Dag dag = Dag.named("d")
                .task("choose", attempt -> Outcome.follow("left"))
                .task("left", note, task -> task.after("choose"))
                .task("right", note, task -> task.after("choose"))
                .task("join", note, task -> task.after("left", "right").triggerRule(TriggerRule.NONE_FAILED))
                .build();

        try (ManualScheduler scheduler = manual(dag)) {
            RunRecord run = scheduler.await(scheduler.dag("d").trigger(), LONG);
            scheduler.await(scheduler.dag("d").clear(run.name(), "right"), LONG);

            assertThat(ran).containsExactly("left", "join", "join");
            assertThat(task(scheduler, run, "right").reason()).contains("Task \"choose\" skipped it.");
        }
    }

    @Test
    void aClearedTaskHasItsRetriesAgain() {
        try (ManualScheduler scheduler =
                manual(Dag.named("d").task("bad", FAIL, task -> task.retries(1)).build())) {
            RunRecord run = scheduler.await(scheduler.dag("d").trigger(), LONG);
            scheduler.await(scheduler.dag("d").clearFailed(run.name()), LONG);

            assertThat(scheduler.log().attempts(run.id()))
                    .extracting(AttemptRecord::number)
                    .containsExactly(1, 2, 3, 4);
        }
    }

    @Test
    void aBackfillFillsOnlyCompleteIntervalsThatHaveNoRunAndTheScheduleDoesNotRepeatThem() {
        Dag dag = Dag.named("d")
                .schedule("@hourly")
                .start(START.minus(ofDays(10)))
                .catchup()
                .task("t", note)
                .build();

        try (ManualScheduler scheduler = manual(dag)) {
            DagControl control = scheduler.dag("d");
            assertThat(control.backfill(START.minus(ofDays(1)), START.plus(LONG)))
                    .hasSize(24);
            assertThat(control.backfill(START.minus(LONG), START)).hasSize(216);
            scheduler.advance(ofHours(1));

            assertThat(ran).hasSize(241);
            assertThat(runs(scheduler))
                    .extracting(RunRecord::intervalStart)
                    .hasSize(241)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void runningOnceIgnoresThePauseTheScheduleAndOtherRuns() {
        Dag dag = Dag.named("d")
                .schedule("@daily")
                .start(START.minus(LONG))
                .catchup()
                .task("t", note)
                .build();
        try (RunLog log = RunLog.inMemory()) {
            try (ManualScheduler scheduler = Scheduler.on(log).add(dag).manual(START)) {
                scheduler.dag("d").pause();
                scheduler.dag("d").trigger();
            }

            assertThat(Scheduler.on(log).add(dag).run("d", Map.of()).state()).isEqualTo(RunState.SUCCESS);
            assertThat(log.runs(RunQuery.all()))
                    .extracting(RunRecord::state)
                    .containsExactly(RunState.SUCCESS, RunState.QUEUED);
        }
    }
}
