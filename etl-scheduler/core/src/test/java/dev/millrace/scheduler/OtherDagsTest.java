package dev.millrace.scheduler;

import static dev.millrace.scheduler.Schedulers.FAIL;
import static dev.millrace.scheduler.Schedulers.LONG;
import static dev.millrace.scheduler.Schedulers.START;
import static dev.millrace.scheduler.Schedulers.manual;
import static dev.millrace.scheduler.Schedulers.states;
import static dev.millrace.scheduler.Schedulers.task;
import static dev.millrace.scheduler.Schedulers.until;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.scheduler.dag.Dag;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.RunQuery;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.scheduler.task.Sensors;
import dev.millrace.scheduler.task.Tasks;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OtherDagsTest {
    private static Dag dag(String id, Task task) {
        return Dag.named(id).param("day", "").param("size", 0).task("a", task).build();
    }

    private static Dag daily(String id, Task task) {
        return Dag.named(id)
                .schedule("@daily", ZoneId.of("Europe/Berlin"))
                .task("a", task)
                .build();
    }

    private static RunRecord run(ManualScheduler scheduler, String dag) {
        return scheduler.await(scheduler.dag(dag).trigger(), LONG);
    }

    private static List<RunRecord> runsOf(Scheduler scheduler, String dag) {
        return scheduler.log().runs(RunQuery.all().dag(dag));
    }

    @Test
    void aChildHasItsParentItsIntervalAndExpandedParameters() {
        Task trigger = Tasks.triggerDag("child").param("day", "{{ ds }}").param("size", "{{ try_number }}");
        try (ManualScheduler scheduler = manual(dag("parent", trigger), dag("child", Tasks.empty()))) {
            RunRecord parent = run(scheduler, "parent");

            assertThat(runsOf(scheduler, "child")).singleElement().satisfies(child -> {
                assertThat(child.parent()).hasValue(parent.id());
                assertThat(child.intervalStart()).isEqualTo(parent.intervalStart());
                assertThat(child.params()).contains("\"day\":\"2026-01-01\"", "\"size\":1");
                assertThat(task(scheduler, parent, "a").value()).contains("\"" + child.name() + "\"");
            });
        }
    }

    @Test
    void aRetryFindsItsChildAndAClearedTaskStartsAnother() {
        Task failsAfterwards = attempt -> {
            Outcome outcome = Tasks.triggerDag("child").execute(attempt);
            return attempt.tryNumber() == 1 ? FAIL.execute(attempt) : outcome;
        };
        Dag dag = Dag.named("parent")
                .task("a", failsAfterwards, task -> task.retries(1))
                .build();
        try (ManualScheduler scheduler = manual(dag, dag("child", Tasks.empty()))) {
            RunRecord parent = run(scheduler, "parent");
            assertThat(task(scheduler, parent, "a").tries()).isEqualTo(2);
            assertThat(runsOf(scheduler, "child")).hasSize(1);

            scheduler.await(scheduler.dag("parent").clear(parent.name()), LONG);
            assertThat(runsOf(scheduler, "child")).hasSize(2);
        }
    }

    @Test
    void anAttemptThatIsLostWithItsSchedulerTriggersOnce() throws InterruptedException {
        CountDownLatch triggered = new CountDownLatch(1);
        Task hangs = Task.of(attempt -> {
            Tasks.triggerDag("child").execute(attempt);
            triggered.countDown();
            new CountDownLatch(1).await();
        });
        Dag child = dag("child", Tasks.empty());
        try (RunLog log = RunLog.inMemory()) {
            RunRecord parent;
            try (Scheduler first = Scheduler.on(log)
                    .add(dag("parent", hangs), child)
                    .drainFor(Duration.ZERO)
                    .start()) {
                parent = first.dag("parent").trigger();
                assertThat(triggered.await(1, TimeUnit.MINUTES)).isTrue();
            }
            try (Scheduler next = Scheduler.on(log)
                    .add(dag("parent", Tasks.triggerDag("child")), child)
                    .start()) {
                assertThat(next.await(parent, Duration.ofMinutes(2)).state()).isEqualTo(RunState.SUCCESS);
                assertThat(runsOf(next, "child")).hasSize(1);
            }
        }
    }

    @Test
    void eachItemHasItsOwnChildAndRunWaitsForThem() {
        Dag dag = Dag.named("parent")
                .task("a", Tasks.triggerDag("child"), task -> task.forEach(List.of(1, 1)))
                .build();
        try (RunLog log = RunLog.inMemory()) {
            RunRecord parent =
                    Scheduler.on(log).add(dag, dag("child", Tasks.empty())).run("parent", Map.of());
            assertThat(log.runs(RunQuery.all().parent(parent.id()).state(RunState.SUCCESS)))
                    .hasSize(2);
        }
    }

    @Test
    void aWaitEndsAsTheChildDoesOrAtItsTimeOut() {
        Dag dag = Dag.named("parent")
                .task("good", Tasks.triggerDag("slow").waitForEnd())
                .task("bad", Tasks.triggerDag("broken").waitForEnd())
                .task(
                        "late",
                        Tasks.triggerDag("slow")
                                .waitForEnd()
                                .timeout(ofHours(1))
                                .softFail())
                .build();
        try (ManualScheduler scheduler = manual(dag, dag("slow", until(START.plus(ofHours(2)))), dag("broken", FAIL))) {
            RunRecord parent = run(scheduler, "parent");
            assertThat(states(scheduler, parent))
                    .isEqualTo(Map.of("good", "success", "bad", "failed", "late", "skipped"));
            assertThat(parent.endedAt().orElseThrow()).isBetween(START.plus(ofHours(2)), START.plusSeconds(7260));
            assertThat(runsOf(scheduler, "slow")).hasSize(2);
        }
    }

    @Test
    void aCircleOfTriggersIsRefused() {
        try (ManualScheduler scheduler = manual(dag("x", Tasks.triggerDag("y")), dag("y", Tasks.triggerDag("x")))) {
            run(scheduler, "x");
            scheduler.advance(ofHours(1));
            assertThat(runsOf(scheduler, "x")).hasSize(1);
            assertThat(task(scheduler, runsOf(scheduler, "y").get(0), "a")
                            .reason()
                            .orElseThrow())
                    .contains("x -> y -> x");
        }
    }

    @Test
    void aSensorEndsByTheStateInTheSameInterval() {
        Dag sales = Dag.named("sales")
                .task("load", until(START.plusSeconds(600)))
                .task("check", FAIL, task -> task.after("load"))
                .build();
        Dag report = Dag.named("report")
                .task("loaded", Sensors.task("sales", "load"))
                .task("ended", Sensors.run("sales").allowedStates("success", "failed"))
                .task("checked", Sensors.task("sales", "check").failedStates("failed"))
                .task("patient", Sensors.run("sales").timeout(ofHours(1)).softFail())
                .task("other", Sensors.task("sales", "load").offset(ofHours(-1)).timeout(ofHours(1)))
                .task("misspelt", Sensors.task("sales", "laod"))
                .task("never", Sensors.run("sales").allowedStates("skipped"))
                .build();
        try (ManualScheduler scheduler = manual(sales, report)) {
            scheduler.dag("sales").trigger();
            RunRecord run = run(scheduler, "report");

            assertThat(states(scheduler, run))
                    .containsAllEntriesOf(Map.of("loaded", "success", "ended", "success", "patient", "skipped"));
            assertThat(task(scheduler, run, "loaded").endedAt().orElseThrow()).isAfterOrEqualTo(START.plusSeconds(600));
            Map.of(
                            "checked",
                            "is failed.",
                            "other",
                            "2026-01-01T01:00:00Z",
                            "misspelt",
                            "Did you mean \"load\"",
                            "never",
                            "states of a run")
                    .forEach((id, why) -> assertThat(
                                    task(scheduler, run, id).reason().orElseThrow())
                            .contains(why));
        }
    }

    @Test
    void aDayEarlierIsByTheCalendarWhenTheClocksChange() {
        Dag report =
                daily("report", Sensors.run("sales").offset(Period.ofDays(1)).timeout(Duration.ofMinutes(1)));
        try (ManualScheduler scheduler = Scheduler.inMemory()
                .add(daily("sales", Tasks.empty()), report)
                .manual(Instant.parse("2026-03-27T12:00:00Z"))) {
            scheduler.advance(Duration.ofDays(4));
            RunRecord run = runsOf(scheduler, "report").get(0);
            assertThat(run.intervalStart()).isEqualTo("2026-03-29T22:00:00Z");
            assertThat(task(scheduler, run, "a").value()).contains("\"scheduled__20260328T230000Z\"");
        }
    }

    @Test
    void bothAreTypesOfAFile(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("parent.json"), """
                {"id": "parent", "params": {"all": ["n", "s"]}, "tasks": [
                  {"id": "start", "type": "triggerDag", "dag": "child", "params": {"regions": "{{ params.all }}"}, "waitForEnd": true},
                  {"id": "see", "type": "taskSensor", "dag": "child", "task": "a", "offset": "PT0S", "timeout": "PT1H"}]}""");
        Path bad = Files.writeString(folder.resolve("bad.json"), """
                {"id": "bad", "tasks": [{"id": "see", "type": "taskSensor", "dag": "x", "offset": "1d", "failedStates": ["gone"]}]}""");
        Dag child = Dag.named("child")
                .param("regions", List.of())
                .task("a", Tasks.empty())
                .build();
        try (ManualScheduler scheduler =
                Scheduler.inMemory().add(child).folder(folder).manual(START)) {
            assertThat(states(scheduler, run(scheduler, "parent")))
                    .isEqualTo(Map.of("start", "success", "see", "success"));
            assertThat(runsOf(scheduler, "child").get(0).params()).isEqualTo("{\"regions\":[\"n\",\"s\"]}");
            assertThat(scheduler.fileErrors().get(bad)).asString().contains("not an offset", "\"gone\" is none of");
        }
    }
}
