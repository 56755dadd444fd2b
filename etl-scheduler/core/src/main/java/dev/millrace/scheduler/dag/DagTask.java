package dev.millrace.scheduler.dag;

import dev.millrace.Pipeline;
import dev.millrace.data.Entity;
import dev.millrace.run.Retry;
import dev.millrace.scheduler.store.history.DagOutline;
import dev.millrace.task.Sensor;
import dev.millrace.task.Task;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A task in its place in a DAG, with groups and defaults applied. {@link TaskSettings} says what each setting means. */
public final class DagTask {
    private static final Duration LONGEST_WAIT = Duration.ofDays(1);

    private final String id;
    private final Task task;
    private final List<String> after;
    private final Optional<Task> items;
    private final TaskSettings settings;
    private final TriggerRule triggerRule;
    private final Retry retry;
    private final Optional<Duration> timeout;
    private final boolean dependsOnPast;
    private final boolean allowFailure;
    private final Optional<String> pool;
    private final int priority;
    private final Optional<Duration> deadline;

    DagTask(String id, Task task, List<String> after, Optional<Task> items, TaskSettings settings) {
        this.id = id;
        this.task = task;
        this.after = List.copyOf(after);
        this.items = items;
        this.settings = settings;
        Entity values = settings.values();
        triggerRule = values.get(TaskAnnotations.TRIGGER_RULE);
        Duration delay = values.get(TaskAnnotations.RETRY_DELAY);
        retry = new Retry(
                (int) Math.min(values.get(TaskAnnotations.RETRIES) + 1L, Integer.MAX_VALUE),
                delay,
                values.get(TaskAnnotations.RETRY_BACKOFF),
                values.find(TaskAnnotations.MAX_RETRY_DELAY)
                        .orElseGet(() -> Collections.max(List.of(delay, LONGEST_WAIT))),
                values.get(TaskAnnotations.RETRY_JITTER));
        timeout = values.find(TaskAnnotations.TIMEOUT);
        dependsOnPast = values.get(TaskAnnotations.DEPENDS_ON_PAST);
        allowFailure = values.get(TaskAnnotations.ALLOW_FAILURE);
        pool = values.find(TaskAnnotations.POOL);
        priority = values.get(TaskAnnotations.PRIORITY);
        deadline = values.find(TaskAnnotations.DEADLINE);
    }

    /** With those of its groups before it, each followed by a dot. */
    public String id() {
        return id;
    }

    public Task task() {
        return task;
    }

    /** The whole ids of the tasks directly upstream, each once. */
    public List<String> after() {
        return after;
    }

    public TriggerRule triggerRule() {
        return triggerRule;
    }

    public Retry retry() {
        return retry;
    }

    public Optional<Duration> timeout() {
        return timeout;
    }

    public boolean dependsOnPast() {
        return dependsOnPast;
    }

    public boolean allowFailure() {
        return allowFailure;
    }

    public Optional<String> pool() {
        return pool;
    }

    public int priority() {
        return priority;
    }

    public Optional<Duration> deadline() {
        return deadline;
    }

    /** If it runs once for each item: a task that is done with the list as its value, or fails. */
    public Optional<Task> items() {
        return items;
    }

    public List<Task> callbacks(Event event) {
        return settings.callbacks(event);
    }

    DagOutline.Node outline() {
        String type = settings.values().find(TaskAnnotations.TYPE).orElseGet(() -> word(task.getClass()));
        return new DagOutline.Node(id, type, after, triggerRule.toString());
    }

    private static String word(Class<?> type) {
        if (type.equals(Pipeline.class)) {
            return "pipeline";
        }
        if (type.equals(Sensor.class)) {
            return "sensor";
        }
        return type.isSynthetic() || type.isAnonymousClass() ? "code" : type.getSimpleName();
    }

    @Override
    public String toString() {
        return id;
    }
}
