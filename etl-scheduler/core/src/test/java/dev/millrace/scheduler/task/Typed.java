package dev.millrace.scheduler.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.data.Annotation;
import dev.millrace.data.Entity;
import dev.millrace.quality.testkit.TestClock;
import dev.millrace.run.Context;
import dev.millrace.task.Task;
import dev.millrace.task.TaskType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Map;

/** Makes tasks as a DAG file does. */
final class Typed {
    private Typed() {}

    static Task task(String type, Path folder, Map<String, Object> settings) {
        TaskType known = Context.create().find(TaskType.class, type).orElseThrow();
        assertThat(known.annotations()).extracting(Annotation::name).containsAll(settings.keySet());
        return known.factory().apply(Entity.of("it").withFolder(folder).withAnnotations(settings));
    }

    static Task task(String type, Map<String, Object> settings) {
        return task(type, Path.of(""), settings);
    }

    /** Writes a file that last changed some days before the test clock's start. */
    static Path file(Path folder, String name, int bytes, int daysOld) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.write(file, new byte[bytes]);
        return Files.setLastModifiedTime(file, FileTime.from(TestClock.START.minus(Duration.ofDays(daysOld))));
    }
}
