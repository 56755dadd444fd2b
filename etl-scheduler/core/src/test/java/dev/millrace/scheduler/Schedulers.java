package dev.millrace.scheduler;

import static java.util.stream.Collectors.toMap;

import dev.millrace.run.Pause;
import dev.millrace.scheduler.dag.Dag;
import dev.millrace.scheduler.store.RunQuery;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.TaskRecord;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** What the scheduler's tests say often. */
final class Schedulers {
    static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
    static final Duration LONG = Duration.ofDays(30);
    static final Task FAIL = attempt -> {
        throw new IllegalStateException("boom");
    };

    private Schedulers() {}

    static ManualScheduler manual(Dag... dags) {
        return Scheduler.inMemory().add(dags).manual(START);
    }

    /** The state of each task, and of each item as {@code task[0]}. */
    static Map<String, String> states(Scheduler scheduler, RunRecord run) {
        return scheduler.log().tasks(run.id()).stream()
                .collect(toMap(Schedulers::name, task -> task.state().toString()));
    }

    private static String name(TaskRecord task) {
        return task.task() + (task.item() == TaskRecord.WHOLE ? "" : "[" + task.item() + "]");
    }

    static TaskRecord task(Scheduler scheduler, RunRecord run, String id) {
        return scheduler.log().tasks(run.id()).stream()
                .filter(task -> name(task).equals(id))
                .findAny()
                .orElseThrow();
    }

    /** Oldest interval first. */
    static List<RunRecord> runs(Scheduler scheduler) {
        return scheduler.log().runs(RunQuery.all().limit(10_000)).stream()
                .sorted(Comparator.comparing(RunRecord::intervalStart).thenComparing(RunRecord::id))
                .toList();
    }

    /** Lets time pass on a manual scheduler's clock. */
    static Task taking(Duration time) {
        return Task.of(attempt -> Pause.of(attempt.context()).waitFor(time));
    }

    /** Succeeds at an instant, and holds no thread until then. */
    static Task until(Instant time) {
        return attempt -> {
            Duration left = Duration.between(attempt.context().clock().instant(), time);
            return left.compareTo(Duration.ZERO) > 0 ? Outcome.notYet(left) : Outcome.done();
        };
    }
}
