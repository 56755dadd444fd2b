package dev.millrace.scheduler;

import static dev.millrace.scheduler.Schedulers.LONG;
import static dev.millrace.scheduler.Schedulers.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.scheduler.dag.Dag;
import dev.millrace.scheduler.store.Retention;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.SecretKeys;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.scheduler.task.Tasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class UpkeepTest {
    @TempDir
    Path folder;

    private static void eventually(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertThat(Thread.currentThread().isInterrupted()).as("timed out").isFalse();
            LockSupport.parkNanos(5_000_000);
        }
    }

    private Path write(String id, String task) throws IOException {
        return Files.writeString(
                folder.resolve(id + ".dag.json"),
                "{\"id\": \"%s\", \"tasks\": [{\"type\": \"empty\", %s}]}".formatted(id, task));
    }

    @Test
    void followsItsFolderUntilItIsClosed() throws IOException {
        Path broken = write("broken", "\"id\": \"a\", \"pool\": \"none\"");
        try (Scheduler scheduler =
                Scheduler.inMemory().folder(folder).pool("db", 1).start()) {
            assertThat(scheduler.fileErrors()).containsOnlyKeys(broken);
            Path file = write("sales", "\"id\": \"first\", \"pool\": \"db\"");
            eventually(() -> scheduler.has("sales"));
            write("sales", "\"id\": \"second\"");
            eventually(() -> scheduler
                    .log()
                    .dag("sales")
                    .orElseThrow()
                    .outline()
                    .toString()
                    .contains("second"));
            RunRecord run = scheduler.await(scheduler.dag("sales").trigger(), LONG);
            assertThat(Schedulers.states(scheduler, run)).isEqualTo(Map.of("second", "success"));

            Files.delete(file);
            Files.delete(broken);
            eventually(() -> !scheduler.has("sales") && scheduler.fileErrors().isEmpty());
        }
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("millrace-dag-folder"));
    }

    @Test
    void aFileDoesNotReplaceADagOfTheCode() throws IOException {
        Path file = write("sales", "\"id\": \"file\"");
        Dag dag = Dag.named("sales").task("code", Tasks.empty()).build();
        try (ManualScheduler scheduler =
                Scheduler.inMemory().add(dag).folder(folder).manual(START)) {
            RunRecord run = scheduler.await(scheduler.dag("sales").trigger(), LONG);
            assertThat(Schedulers.states(scheduler, run)).containsOnlyKeys("code");
            assertThat(scheduler.fileErrors().get(file))
                    .singleElement()
                    .asString()
                    .contains("the application added");
        }
    }

    @Test
    void runsOneDagOfAFolderOrTellsWhatIsBroken() throws IOException {
        write("sales", "\"id\": \"a\"");
        write("broken", "\"id\": \"a\", \"pool\": \"none\"");
        SchedulerBuilder builder = Scheduler.inMemory().folder(folder);
        assertThat(builder.run("sales", Map.of()).state()).isEqualTo(RunState.SUCCESS);
        assertThatThrownBy(() -> builder.run("broken", Map.of())).hasMessageContaining("needs the pool \"none\"");
    }

    @Test
    void prunesByItsOwnClockAndAtItsStart() {
        Dag dag = Dag.named("daily")
                .schedule("@daily", ZoneOffset.UTC)
                .task("a", Tasks.empty())
                .build();
        try (RunLog log = RunLog.inMemory()) {
            try (ManualScheduler scheduler = Scheduler.on(log)
                    .add(dag)
                    .retention(Retention.ofAge(Duration.ofHours(60)))
                    .manual(START)) {
                scheduler.advance(Duration.ofDays(10));
                assertThat(Schedulers.runs(scheduler)).hasSize(3);
            }
            try (Scheduler scheduler =
                    Scheduler.on(log).retention(Retention.ofRuns(1)).start()) {
                eventually(() -> Schedulers.runs(scheduler).size() == 1);
            }
        }
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("millrace-retention"));
    }

    @Test
    void givesTasksTheStoredSecrets() {
        SecretKeys keys = SecretKeys.of(SecretKeys.generate());
        Dag dag = Dag.named("d")
                .task(
                        "a",
                        Tasks.shortCircuit(attempt ->
                                attempt.context().expand("{{ region }}").equals("north")))
                .task("b", Tasks.empty(), task -> task.after("a"))
                .build();
        try (ManualScheduler scheduler =
                Scheduler.inMemory().add(dag).secrets(keys).manual(START)) {
            scheduler.log().secrets(keys).savePlainVariable("region", "north");
            RunRecord run = scheduler.await(scheduler.dag("d").trigger(), LONG);
            assertThat(Schedulers.states(scheduler, run)).containsEntry("b", "success");
        }
    }
}
