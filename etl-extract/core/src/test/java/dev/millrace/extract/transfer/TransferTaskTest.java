package dev.millrace.extract.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.data.Entity;
import dev.millrace.quality.testkit.TestAttempt;
import dev.millrace.quality.testkit.TestClock;
import dev.millrace.run.Context;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import dev.millrace.task.TaskType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransferTaskTest {
    private final TestClock clock = new TestClock();
    private final TestAttempt attempt = new TestAttempt(Context.create(Map.of()).withClock(clock));

    @TempDir
    Path folder;

    private Task ofType(String type, Map<String, Object> settings) {
        return attempt.context()
                .handler(TaskType.class, type)
                .factory()
                .apply(Entity.of("task").withFolder(folder).withAnnotations(settings));
    }

    private void send(String name) throws IOException {
        Files.writeString(folder.resolve(name), name);
    }

    private Outcome delivered(long released, String... names) {
        return Outcome.done(Map.of(
                "files",
                List.of(names).stream()
                        .map(name -> folder.resolve("out/" + name).toString())
                        .toList(),
                "released",
                released));
    }

    @Test
    void aWaitGivesItsThreadBackUntilAFileComesOrTheTimeIsUp() throws Exception {
        Task task = ofType(
                "transfer",
                Map.of("location", "*.csv", "target", "out", "mode", "move", "run", "wait", "timeout", "PT90S"));

        assertThat(task.execute(attempt)).isEqualTo(Outcome.notYet(Duration.ofMinutes(1)));
        clock.advance(Duration.ofMinutes(1));
        assertThat(task.execute(attempt)).isEqualTo(Outcome.notYet(Duration.ofSeconds(30)));
        send("a.csv");
        assertThat(task.execute(attempt)).isEqualTo(delivered(1, "a.csv"));
        clock.advance(Duration.ofSeconds(30));
        assertThat(task.execute(attempt))
                .isInstanceOfSatisfying(
                        Outcome.Failed.class,
                        failed -> assertThat(failed.reason()).contains("within the timeout"));
    }

    @Test
    void aRepeatedCopySendsEachFileOnceThoughItsReceiverTakesItAway() throws Exception {
        Task task = ofType("transfer", Map.of("location", "*.csv", "target", "out", "run", "repeat"));
        send("a.csv");

        assertThat(task.execute(attempt)).isInstanceOf(Outcome.NotYet.class);
        Files.delete(folder.resolve("out/a.csv"));
        send("b.csv");
        clock.advance(Duration.ofHours(1));

        assertThat(task.execute(attempt)).isEqualTo(delivered(0, "a.csv", "b.csv"));
        assertThat(folder.resolve("out").toFile().list()).containsExactly("b.csv");
    }

    @Test
    void withNoWaitAMissingFileMayBeRetriedAndAWrongSettingIsNot() throws Exception {
        assertThatThrownBy(() -> ofType("transfer", Map.of("location", "*.csv", "target", "out"))
                        .execute(attempt))
                .hasMessageContaining("No file found");
        assertThat(ofType("transfer", Map.of("location", "*.csv")).execute(attempt))
                .isEqualTo(Outcome.failed("The mode copy needs a target."));
    }

    @Test
    void aDocumentSensorWaitsUntilAFileIsReadyAndLeavesItThere() throws Exception {
        Task sensor = ofType("documentSensor", Map.of("location", "*.csv", "readyMarker", ".ok"));

        assertThat(sensor.execute(attempt)).isInstanceOf(Outcome.NotYet.class);
        send("a.csv");
        assertThat(sensor.execute(attempt)).isInstanceOf(Outcome.NotYet.class);
        send("a.csv.ok");
        assertThat(sensor.execute(attempt)).isEqualTo(Outcome.done(List.of("a.csv")));
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.csv", "a.csv.ok");
    }

    @Test
    void aMisspeltSettingOfTheSourceIsNamed() {
        Task sensor = ofType("documentSensor", Map.of("location", "*", "sourceSettings", Map.of("readyMarkr", 5)));

        assertThatThrownBy(() -> sensor.execute(attempt)).hasMessageContaining("readyMarker");
    }
}
