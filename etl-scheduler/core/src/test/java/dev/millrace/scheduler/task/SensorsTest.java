package dev.millrace.scheduler.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.data.Entity;
import dev.millrace.extract.Folder;
import dev.millrace.extract.files.FileAnnotations;
import dev.millrace.quality.testkit.MemoryPlace;
import dev.millrace.quality.testkit.TestAttempt;
import dev.millrace.quality.testkit.TestClock;
import dev.millrace.quality.testkit.TestKit;
import dev.millrace.run.Context;
import dev.millrace.run.Pause;
import dev.millrace.task.Outcome;
import dev.millrace.task.Sensor;
import dev.millrace.task.Task;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SensorsTest {
    private static final Outcome NOT_YET = Outcome.notYet(Duration.ofMinutes(1));

    @TempDir
    Path folder;

    private final TestClock clock = new TestClock();
    private final Context context = Context.create(Map.of()).withClock(clock);
    private final TestAttempt attempt = new TestAttempt(context);

    private Outcome found(String... names) {
        return Outcome.done(
                Stream.of(names).map(name -> folder.resolve(name).toString()).toList());
    }

    private Outcome look(UnaryOperator<LocalFiles> settings) throws Exception {
        return Sensors.files(settings.apply(LocalFiles.at(folder.toString()))).execute(attempt);
    }

    @Test
    void aSensorLooksAtItsIntervalAndOnceMoreAtItsTimeOut() throws Exception {
        AtomicBoolean ready = new AtomicBoolean();
        Sensor sensor = Sensor.until("it is ready", given -> ready.get())
                .pokeInterval(Duration.ofMinutes(5))
                .timeout(Duration.ofMinutes(7));

        assertThat(sensor.execute(attempt)).isEqualTo(Outcome.notYet(Duration.ofMinutes(5)));
        clock.advance(Duration.ofMinutes(5));
        assertThat(sensor.execute(attempt)).isEqualTo(Outcome.notYet(Duration.ofMinutes(2)));
        clock.advance(Duration.ofMinutes(2));
        String reason = "Gave up waiting until it is ready after PT7M.";
        assertThat(sensor.execute(attempt)).isEqualTo(Outcome.failed(reason));
        assertThat(sensor.softFail().execute(attempt)).isEqualTo(Outcome.skipped(reason));
        ready.set(true);
        assertThat(sensor.execute(attempt)).isEqualTo(Outcome.done(true));
    }

    @Test
    void aFileSensorWaitsForItsFolderAndThenForAMatchingFile() throws Exception {
        Task sensor = Typed.task(
                "fileSensor",
                folder,
                Map.of("path", "in/{{ day }}", "pattern", "\\.csv$", "pokeInterval", "{{ wait }}"));
        TestAttempt given = new TestAttempt(context.withVariable("day", "mon").withVariable("wait", "PT1M"));

        assertThat(sensor.execute(given)).isEqualTo(NOT_YET);
        for (String name : List.of("a.csv.part", ".a.csv", "~$a.csv", "deep.csv/a.csv")) {
            Typed.file(folder, "in/mon/" + name, 1, 0);
        }
        assertThat(sensor.execute(given)).isEqualTo(NOT_YET);
        Typed.file(folder, "in/mon/b.csv", 1, 0);
        Typed.file(folder, "in/mon/a.csv", 1, 0);
        assertThat(sensor.execute(given)).isEqualTo(found("in/mon/a.csv", "in/mon/b.csv"));
    }

    @Test
    void depthAndAgeChooseAmongTheFiles() throws Exception {
        Typed.file(folder, "new", 1, 0);
        Typed.file(folder, "x/middle", 1, 2);
        Typed.file(folder, "x/y/old", 1, 5);
        Typed.file(folder, ".hidden/middle", 1, 2);

        assertThat(look(files -> files.depth(1))).isEqualTo(found("new", "x/middle"));
        assertThat(look(files -> files.depth(2).minAge(Duration.ofDays(2)))).isEqualTo(found("x/middle", "x/y/old"));
        assertThat(look(files -> files.depth(2).maxAge(Duration.ofDays(2)))).isEqualTo(found("new", "x/middle"));
        assertThat(look(files -> LocalFiles.at(folder.resolve("new").toString())))
                .isEqualTo(found("new"));
        assertThatThrownBy(() -> look(files -> files.minAge(Duration.ofDays(2)).maxAge(Duration.ofDays(1))))
                .hasMessageContaining("no file can count");
    }

    @Test
    void aFileThatIsStillBeingWrittenDoesNotCount() throws Exception {
        Typed.file(folder, "growing", 1, 0);
        Typed.file(folder, "whole", 1, 0);
        Pause sender = time -> assertThat(folder.resolve("growing").toFile().setLastModified(1000))
                .isTrue();
        Sensor stable = Sensors.files(LocalFiles.at(folder.toString()).stableFor(Duration.ofSeconds(5)));

        assertThat(stable.execute(new TestAttempt(context.with(Pause.class, Pause.NAME, sender))))
                .isEqualTo(found("whole"));
        assertThat(look(files -> files.readyMarker(".ok"))).isEqualTo(NOT_YET);
        Typed.file(folder, "whole.ok", 0, 0);
        assertThat(look(files -> files.readyMarker(".ok"))).isEqualTo(found("whole"));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aPathThatCannotBeReadIsAnErrorAndNoReasonToWait() throws Exception {
        Path loop = Files.createSymbolicLink(folder.resolve("loop"), folder.resolve("loop"));

        assertThatThrownBy(() -> look(files -> LocalFiles.at(loop.toString())))
                .hasMessageStartingWith("Cannot list " + loop);
    }

    @Test
    void aDocumentSensorCountsWhatIsReadyAndTakesNothing() throws Exception {
        Entity settings = Entity.of("wait").with(FileAnnotations.READY_MARKER, ".ok");
        Sensor sensor = Sensors.documents(Folder.at(folder.resolve("in")), settings);

        assertThat(sensor.execute(attempt)).isEqualTo(NOT_YET);
        Typed.file(folder, "in/a.csv", 1, 0);
        Typed.file(folder, "in/b.csv", 1, 0);
        assertThat(sensor.execute(attempt)).isEqualTo(NOT_YET);
        Typed.file(folder, "in/b.csv.ok", 0, 0);
        assertThat(sensor.execute(attempt)).isEqualTo(Outcome.done(List.of("b.csv")));
        assertThat(folder.resolve("in").toFile().list()).containsExactlyInAnyOrder("a.csv", "b.csv", "b.csv.ok");
        assertThat(attempt.lines().get(2)).endsWith("2 found, 1 ready.");
    }

    @Test
    void anyPlaceCanBeWatched() throws Exception {
        MemoryPlace place = TestKit.inbox();

        assertThat(Sensors.documents(place).execute(attempt)).isEqualTo(NOT_YET);
        assertThat(Sensors.documents(place.put("a.csv", "x")).execute(attempt))
                .isEqualTo(Outcome.done(List.of("a.csv")));
        assertThat(place.acknowledged()).isEmpty();
    }
}
