package dev.millrace.task;

import dev.millrace.data.Annotation;
import dev.millrace.data.Entity;
import java.util.List;
import java.util.function.Function;

/**
 * What a {@code type} means in a DAG file. A plugin registers it under that name.
 *
 * <pre>{@code
 * registry.add(TaskType.class, "greet", new TaskType("Logs a greeting", List.of(WHO),
 *         settings -> Task.of(attempt -> attempt.log("Hello, " + attempt.context().expand(settings).get(WHO)))));
 * }</pre>
 *
 * @param help what it does, in one line
 * @param annotations the settings that it reads, beyond those that every task has
 * @param factory makes the task from those settings, given as an entity whose folder is the file's. Templates are not
 *     expanded yet. It throws a {@code ModelException} if a setting is missing, and must not touch data
 */
public record TaskType(String help, List<Annotation<?>> annotations, Function<Entity, Task> factory) {
    public TaskType {
        annotations = List.copyOf(annotations);
    }
}
