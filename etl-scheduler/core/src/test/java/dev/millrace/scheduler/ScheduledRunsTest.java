package dev.millrace.scheduler;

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

import dev.millrace.scheduler.dag.Dag;
import dev.millrace.scheduler.dag.TaskSettings;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.RunQuery;
import dev.millrace.scheduler.store.history.AttemptRecord;
import dev.millrace.scheduler.store.history.AttemptState;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.scheduler.task.Tasks;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class ScheduledRunsTest {
    private final List<Instant> starts = new ArrayList<>();
    private final Task note =
            Task.of(attempt -> starts.add(attempt.context().clock().instant()));

    @Test
    void aMonthOfWeekdaysRunsAtSixInItsZoneAcrossAClockChange() {
        ZoneId berlin = ZoneId.of("Europe/Berlin");
        Dag dag = Dag.named("sales")
                .schedule("0 6 * * MON-FRI", berlin)
                .task("load", note)
                .build();

        try (ManualScheduler scheduler = Scheduler.inMemory().add(dag).manual(Instant.parse("2026-03-01T00:00:00Z"))) {
            scheduler.advance(ofDays(31));

            assertThat(starts).hasSize(22).allMatch(at -> at.atZone(berlin).getHour() == 6);
            assertThat(runs(scheduler)).hasSize(22).allMatch(run -> run.state() == RunState.SUCCESS);
            assertThat(scheduler.log().dag("sales").orElseThrow().nextRunAt())
                    .contains(Instant.parse("2026-04-01T04:00:00Z"));
        }
    }

    @Test
    void afterAnAbsenceOnlyTheLastIntervalRunsUnlessItCatchesUp() {
        Dag plain = Dag.named("plain")
                .schedule("@daily")
                .start(START)
                .task("t", note)
                .build();
        Dag eager = Dag.named("eager")
                .schedule("@daily")
                .start(START)
                .catchup()
                .task("t", note)
                .build();
        try (RunLog log = RunLog.inMemory()) {
            for (int day : new int[] {1, 5, 5}) {
                try (ManualScheduler scheduler =
                        Scheduler.on(log).add(plain, eager).manual(START.plus(ofDays(day)))) {
                    scheduler.runDue();
                }
            }

            assertThat(log.runs(RunQuery.all().dag("plain")))
                    .extracting(RunRecord::name)
                    .containsExactly("scheduled__20260105T000000Z", "scheduled__20260101T000000Z");
            assertThat(log.runs(RunQuery.all().dag("eager"))).hasSize(5);
            assertThat(starts).hasSize(7);
        }
    }

    @Test
    void noMoreRunsAreActiveThanAllowedAndAManualOneWaitsItsTurn() {
        Dag dag = Dag.named("slow")
                .schedule("@daily")
                .start(START.minus(ofDays(5)))
                .catchup()
                .maxActiveRuns(2)
                .task("wait", until(START.plus(ofHours(1))))
                .build();

        try (ManualScheduler scheduler = manual(dag)) {
            scheduler.runDue();
            scheduler.dag("slow").trigger();
            scheduler.runDue();
            assertThat(runs(scheduler))
                    .extracting(RunRecord::state)
                    .containsExactly(RunState.RUNNING, RunState.RUNNING, RunState.QUEUED);

            scheduler.advance(ofHours(1));
            assertThat(runs(scheduler)).hasSize(6).allMatch(run -> run.state() == RunState.SUCCESS);
        }
    }

    @Test
    void aScheduleEndsAndOnceRunsOnce() {
        Dag ending = Dag.named("ending")
                .schedule("PT6H")
                .start(START)
                .end(START.plus(ofHours(12)))
                .task("t", note)
                .build();
        Dag once = Dag.named("once").schedule("@once").task("t", note).build();

        try (ManualScheduler scheduler = manual(ending, once)) {
            scheduler.advance(LONG);

            assertThat(starts)
                    .containsExactly(START, START.plus(ofHours(6)), START.plus(ofHours(12)), START.plus(ofHours(18)));
            assertThat(scheduler.log().dags()).allMatch(dag -> dag.nextRunAt().isEmpty());
        }
    }

    @Test
    void latestOnlySkipsWhatFollowsInAllButTheNewestRun() {
        Dag dag = Dag.named("d")
                .schedule("@daily")
                .start(START.minus(ofDays(3)))
                .catchup()
                .task("latest", Tasks.latestOnly())
                .task("publish", note, task -> task.after("latest"))
                .build();

        try (ManualScheduler scheduler = manual(dag)) {
            scheduler.runDue();

            assertThat(runs(scheduler))
                    .map(run -> states(scheduler, run).get("publish"))
                    .containsExactly("skipped", "skipped", "success");
        }
    }

    @Test
    void aTaskThatDependsOnThePastWaitsUntilTheEarlierFailureIsCleared() {
        AtomicBoolean broken = new AtomicBoolean(true);
        Dag dag = Dag.named("d")
                .schedule("@daily")
                .start(START)
                .catchup()
                .task(
                        "load",
                        attempt -> broken.get() ? Outcome.failed("down") : note.execute(attempt),
                        TaskSettings::dependsOnPast)
                .build();

        try (ManualScheduler scheduler = manual(dag)) {
            scheduler.advance(ofDays(1));
            broken.set(false);
            scheduler.advance(ofDays(2));
            assertThat(runs(scheduler)).extracting(RunRecord::state).containsExactly(RunState.FAILED, RunState.RUNNING);
            assertThat(starts).isEmpty();

            scheduler.dag("d").clearFailed(runs(scheduler).get(0).name());
            scheduler.runDue();
            assertThat(runs(scheduler)).hasSize(3).allMatch(run -> run.state() == RunState.SUCCESS);
        }
    }

    @Test
    void aBackfillThatDependsOnThePastRunsInOrderBeforeTodaysRun() {
        List<Instant> intervals = new ArrayList<>();
        Dag dag = Dag.named("d")
                .schedule("@daily")
                .start(START.minus(ofDays(4)))
                .task("load", Task.of(attempt -> intervals.add(attempt.intervalStart())), TaskSettings::dependsOnPast)
                .build();

        try (ManualScheduler scheduler = manual(dag)) {
            scheduler.dag("d").backfill(START.minus(ofDays(4)), START.minus(ofDays(2)));
            scheduler.runDue();

            assertThat(intervals).hasSize(4).isSorted();
        }
    }

    @Test
    void aReplacedDagGoesOnFromItsLastIntervalAndFinishesItsRunWithTheNewTasks() {
        Dag before = Dag.named("d")
                .schedule("@daily")
                .start(START)
                .task("old", until(START.plus(LONG)))
                .build();
        Dag after =
                Dag.named("d").schedule("PT12H").start(START).task("new", note).build();

        try (ManualScheduler scheduler = manual(before)) {
            scheduler.advance(ofDays(1));
            scheduler.add(after);
            scheduler.advance(ofHours(12));

            List<RunRecord> runs = runs(scheduler);
            assertThat(runs)
                    .extracting(RunRecord::intervalEnd)
                    .containsExactly(START.plus(ofDays(1)), START.plus(ofHours(36)));
            assertThat(states(scheduler, runs.get(0))).containsOnly(entry("old", "removed"), entry("new", "success"));
            assertThat(scheduler.log().attempts(runs.get(0).id()))
                    .extracting(AttemptRecord::state)
                    .containsExactlyInAnyOrder(AttemptState.CANCELLED, AttemptState.SUCCESS);

            scheduler.remove("d");
            scheduler.advance(LONG);
            assertThat(runs(scheduler)).hasSize(2);
            assertThat(scheduler.log().dag("d").orElseThrow().nextRunAt()).isEmpty();
        }
    }
}
