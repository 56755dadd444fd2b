package dev.millrace.scheduler;

import static dev.millrace.scheduler.Schedulers.FAIL;
import static dev.millrace.scheduler.Schedulers.LONG;
import static dev.millrace.scheduler.Schedulers.START;
import static dev.millrace.scheduler.Schedulers.manual;
import static dev.millrace.scheduler.Schedulers.runs;
import static dev.millrace.scheduler.Schedulers.taking;
import static dev.millrace.scheduler.Schedulers.task;
import static dev.millrace.scheduler.Schedulers.until;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.data.ModelException;
import dev.millrace.run.Context;
import dev.millrace.scheduler.dag.Dag;
import dev.millrace.scheduler.store.history.AttemptRecord;
import dev.millrace.scheduler.store.history.LogLine;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.scheduler.store.history.TaskRecord;
import dev.millrace.scheduler.task.Tasks;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AttemptsTest {
    private final List<String> heard = new ArrayList<>();
    private final Task tell =
            Task.of(attempt -> heard.add(attempt.context().expand("{{ event }} {{ task_id }}: {{ reason }}")));

    @Test
    void retriesBackOffAndEachOutcomeCallsBackOnce() {
        Dag dag = Dag.named("d")
                .onFailure(tell)
                .onSuccess(tell)
                .defaults(task -> task.onRetry(tell).onFailure(tell).onSuccess(tell))
                .task("ok", Tasks.empty())
                .task(
                        "bad",
                        FAIL,
                        task -> task.after("ok")
                                .retries(2)
                                .retryDelay(ofMinutes(1))
                                .retryBackoff(3))
                .build();

        try (ManualScheduler scheduler = manual(dag)) {
            RunRecord run = scheduler.await(scheduler.dag("d").trigger(), LONG);

            assertThat(scheduler.log().attempts(run.id()))
                    .filteredOn(attempt -> attempt.task().equals("bad"))
                    .extracting(AttemptRecord::startedAt)
                    .containsExactly(START, START.plus(ofMinutes(1)), START.plus(ofMinutes(4)));
            String boom = "java.lang.IllegalStateException: boom";
            assertThat(heard)
                    .containsExactly(
                            "success ok: ",
                            "retry bad: " + boom,
                            "retry bad: " + boom,
                            "failure bad: " + boom,
                            "failure : Task \"bad\" failed: " + boom);
        }
    }

    @Test
    void aTaskInAGroupReadsItsSiblingsValueAndItsLinesAreStoredWhenItEnds() {
        Dag dag = Dag.named("d")
                .group(
                        "g",
                        group -> group.task("count", attempt -> Outcome.done(3))
                                .task(
                                        "say",
                                        Task.of(attempt -> attempt.log("got "
                                                + attempt.valueOf("count").orElseThrow())),
                                        task -> task.after("count")))
                .build();

        try (ManualScheduler scheduler = manual(dag)) {
            RunRecord run = scheduler.await(scheduler.dag("d").trigger(), LONG);

            assertThat(scheduler.log().lines(task(scheduler, run, "g.say").attempt(), 0, 10))
                    .extracting(LogLine::text)
                    .containsExactly("got 3");
        }
    }

    @Test
    void aFailureThatIsAllowedAndACallbackThatFailsLeaveTheRunASuccess() {
        Dag dag = Dag.named("d")
                .task(
                        "optional",
                        FAIL,
                        task -> task.allowFailure().onFailure(FAIL).onFailure(tell))
                .build();

        try (ManualScheduler scheduler = manual(dag)) {
            assertThat(scheduler.await(scheduler.dag("d").trigger(), LONG).state())
                    .isEqualTo(RunState.SUCCESS);
            assertThat(heard).hasSize(1);
        }
    }

    @Test
    void anAttemptPastItsTimeOutFailsAndIsRetried() {
        Dag dag = Dag.named("d")
                .task(
                        "t",
                        attempt -> taking(ofMinutes(attempt.tryNumber() == 1 ? 11 : 10))
                                .execute(attempt),
                        task -> task.timeout(ofMinutes(10)).retries(1))
                .build();

        try (ManualScheduler scheduler = manual(dag)) {
            RunRecord run = scheduler.await(scheduler.dag("d").trigger(), LONG);

            assertThat(run.state()).isEqualTo(RunState.SUCCESS);
            assertThat(scheduler.log().attempts(run.id()).get(0).reason())
                    .contains("The attempt took longer than its time-out of PT10M.");
        }
    }

    @Test
    void aMissedDeadlineIsReportedOnceAndStopsNothing() {
        Dag dag = Dag.named("d")
                .schedule("@daily")
                .start(START)
                .end(START)
                .deadline(ofHours(2))
                .onDeadline(tell)
                .defaults(task -> task.deadline(ofHours(1)).onDeadline(tell))
                .task("quick", Tasks.empty())
                .task("slow", until(START.plus(ofHours(27))))
                .build();

        try (ManualScheduler scheduler = manual(dag)) {
            scheduler.advance(LONG);

            assertThat(heard)
                    .containsExactly(
                            "deadline slow: Task \"slow\" had not ended by its deadline, 2026-01-02T01:00:00Z.",
                            "deadline : The run had not ended by its deadline, 2026-01-02T02:00:00Z.");
            assertThat(runs(scheduler)).singleElement().matches(run -> run.late() && run.state() == RunState.SUCCESS);
        }
    }

    @Test
    void aRunThatIsClearedLongAfterItsDeadlineGetsANewOne() {
        Dag dag = Dag.named("d")
                .schedule("@daily")
                .start(START)
                .end(START)
                .deadline(ofHours(2))
                .onDeadline(tell)
                .task("t", Tasks.empty())
                .build();

        try (ManualScheduler scheduler = manual(dag)) {
            scheduler.advance(LONG);
            RunRecord again = scheduler.await(
                    scheduler.dag("d").clear(runs(scheduler).get(0).name()), LONG);

            assertThat(task(scheduler, again, "t").tries()).isEqualTo(2);
            assertThat(heard).isEmpty();
        }
    }

    @Test
    void aPoolsSlotGoesToTheHighestPriorityAndAWaitingSensorHoldsNone() {
        Task note = Task.of(attempt -> heard.add(attempt.taskId()));
        Dag dag = Dag.named("d")
                .defaults(task -> task.pool("dwh"))
                .task("low", note, task -> task.priority(-1))
                .task("plain", note)
                .task("high", note, task -> task.priority(5))
                .task("sensor", until(START.plus(LONG)), task -> task.priority(9))
                .build();

        try (ManualScheduler scheduler =
                Scheduler.inMemory().add(dag).pool("dwh", 1).manual(START)) {
            scheduler.dag("d").trigger();
            scheduler.runDue();

            assertThat(heard).containsExactly("high", "plain", "low");
        }
        assertThatThrownBy(() -> Scheduler.inMemory().add(dag).pool("dw", 1).start())
                .isInstanceOf(ModelException.class)
                .hasMessageContaining("needs the pool \"dwh\"");
    }

    @Test
    void templatesSeeTheRunTheParametersAndEarlierValues() {
        record Found(LocalDate day, BigDecimal total) {}
        String template =
                "{{ ds }} {{ ts }} {{ data_interval_end }} {{ run_id }} {{ params.region }} {{ values.find.day }} {{ values.find.total }}"
                        + " {{ AF_DAG_ID }} {{ AF_TASK_ID }} {{ AF_TRY_NUMBER }} {{ AF_EXECUTION_DATE }} {{ AF_DF_NOW }} {{ AF_PARAMS }}";
        Dag dag = Dag.named("d")
                .schedule("@daily", ZoneId.of("Asia/Tokyo"))
                .param("region", "north")
                .task("find", attempt -> Outcome.done(new Found(LocalDate.of(2025, 5, 1), new BigDecimal("0.10"))))
                .task(
                        "show",
                        Task.of(attempt -> {
                            heard.add(attempt.context().expand(template));
                            heard.add(attempt.context().expand("{{ AF_OP_ID }} {{ AF_OP_INS_ID }} {{ AF_JOB_ID }}"));
                        }),
                        task -> task.after("find"))
                .build();

        try (ManualScheduler scheduler = manual(dag)) {
            scheduler.advance(ofDays(1));

            TaskRecord show = task(scheduler, runs(scheduler).get(0), "show");
            assertThat(heard)
                    .containsExactly(
                            "2026-01-01 2026-01-01T00:00:00+09:00 2026-01-02T00:00:00+09:00 scheduled__20251231T150000Z north 2025-05-01 0.10"
                                    + " d show 1 2026-01-01 2026-01-02T00:00:00+09:00 {\"region\":\"north\"}",
                            show.run() + " " + show.attempt() + " " + show.attempt());
        }
    }

    @Test
    void aWrongAnswerFailsTheTaskWithoutARetryAndSaysWhy() {
        Dag dag = Dag.named("d")
                .defaults(task -> task.retries(3))
                .task("branch", attempt -> Outcome.follow("nowhere"))
                .task("left", Tasks.empty(), task -> task.after("branch"))
                .task("opaque", attempt -> Outcome.done(new Object()))
                .task("huge", attempt -> Outcome.done("x".repeat(100)))
                .build();
        Context small = Context.create().withLimit(Scheduler.MAX_VALUE_CHARS, 50);

        try (ManualScheduler scheduler =
                Scheduler.inMemory().add(dag).context(small).manual(START)) {
            RunRecord run = scheduler.await(scheduler.dag("d").trigger(), LONG);

            assertThat(scheduler.log().attempts(run.id()))
                    .map(attempt -> attempt.reason().orElseThrow())
                    .satisfiesExactlyInAnyOrder(
                            reason -> assertThat(reason).contains("\"nowhere\"", "It can choose from \"left\""),
                            reason -> assertThat(reason).contains("java.lang.Object cannot be written as JSON"),
                            reason -> assertThat(reason).contains("102 characters", "maxTaskValueChars"));
        }
    }

    @Test
    void aSecretInAFailureIsNotRecorded() {
        Dag dag = Dag.named("d")
                .task("leak", attempt -> {
                    throw new IllegalStateException(
                            "refused " + attempt.context().expand("{{ api_password }}"));
                })
                .build();
        Context context = Context.create().withVariable("api_password", "hunter2-hunter2");

        try (ManualScheduler scheduler =
                Scheduler.inMemory().add(dag).context(context).manual(START)) {
            RunRecord run = scheduler.await(scheduler.dag("d").trigger(), LONG);

            assertThat(task(scheduler, run, "leak").reason().orElseThrow())
                    .contains("refused ***")
                    .doesNotContain("hunter2");
        }
    }
}
