package dev.millrace.scheduler.task;

import dev.millrace.data.Annotation;
import dev.millrace.data.Entity;
import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.data.Settings;
import dev.millrace.data.ValueKind;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.RunQuery;
import dev.millrace.scheduler.store.history.DagOutline;
import dev.millrace.scheduler.store.history.DagRecord;
import dev.millrace.scheduler.store.history.RunKind;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.scheduler.store.history.TaskRecord;
import dev.millrace.scheduler.store.history.TaskState;
import dev.millrace.task.Attempt;
import dev.millrace.task.Outcome;
import dev.millrace.task.Sensor;
import dev.millrace.task.Task;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAmount;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Waits for a task, or a whole run, of another DAG in the same run log. It looks at the newest run whose interval starts
 * when its own does, and its value is that run's name. Immutable.
 *
 * <pre>{@code
 * Sensors.task("sales", "load").offset(Period.ofDays(1)).failedStates("failed", "upstream_failed")
 * }</pre>
 */
public final class TaskSensor implements Task, Settings<TaskSensor> {
    private static final ValueKind<List<String>> STATES = ValueKind.NAMES.as("list of states", TaskSensor::states);

    static final Annotation<String> TASK =
            Annotation.text("task", "The id of its task; without one, the whole run counts");
    static final Annotation<Offset> OFFSET = Annotation.of(
            "offset",
            ValueKind.TEXT.as("period or duration", Offset::parse),
            "How much earlier the other run's interval starts, such as PT2H, P1D or -PT2H");
    static final Annotation<List<String>> ALLOWED_STATES = Annotation.of(
                    "allowedStates", STATES, "The states that end the wait well")
            .orElse(List.of("success"));
    static final Annotation<List<String>> FAILED_STATES = Annotation.of(
                    "failedStates", STATES, "The states that fail the sensor at once")
            .orElse(List.of());
    static final List<Annotation<?>> ANNOTATIONS = OtherDag.annotations(TASK, OFFSET, ALLOWED_STATES, FAILED_STATES);

    private final Entity settings;

    TaskSensor(Entity settings) {
        this.settings = Required.anyOf(settings, OtherDag.DAG);
    }

    private static List<String> states(List<String> given) {
        List<String> known = Stream.concat(namesOf(RunState.values()).stream(), namesOf(TaskState.values()).stream())
                .distinct()
                .toList();
        List<String> names =
                given.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
        for (String name : names) {
            if (!known.contains(name)) {
                throw new IllegalArgumentException(Names.quote(name) + " is none of " + Names.list(known));
            }
        }
        return names;
    }

    private static List<String> namesOf(Enum<?>[] states) {
        return Stream.of(states).map(Object::toString).toList();
    }

    /** How much earlier the other run's interval starts: a {@code Duration}, or a {@code Period} in this DAG's zone. */
    public TaskSensor offset(TemporalAmount earlier) {
        return with(OFFSET, earlier.toString());
    }

    /** The states that end the wait well; by default, {@code success}. */
    public TaskSensor allowedStates(String... states) {
        return with(ALLOWED_STATES, List.of(states));
    }

    /** The states that fail it at once, with no retry; by default none, since what failed may be cleared. */
    public TaskSensor failedStates(String... states) {
        return with(FAILED_STATES, List.of(states));
    }

    /** The wait between two looks; by default, it grows from a second to a minute. */
    public TaskSensor pokeInterval(Duration interval) {
        return with(Sensor.POKE_INTERVAL, interval.toString());
    }

    /** How long after its first look it gives up; by default, seven days. */
    public TaskSensor timeout(Duration timeout) {
        return with(Sensor.TIMEOUT, timeout.toString());
    }

    /** At the time-out it is skipped, and does not fail. */
    public TaskSensor softFail() {
        return with(Sensor.SOFT_FAIL, true);
    }

    @Override
    public TaskSensor with(Annotation<?> annotation, Object value) {
        return new TaskSensor(settings.with(annotation, value));
    }

    @Override
    public Outcome execute(Attempt attempt) throws Exception {
        Entity expanded = attempt.context().expand(settings);
        checkStates(expanded);
        return OtherDag.inLog(attempt, log -> look(log, expanded, attempt));
    }

    private static void checkStates(Entity expanded) {
        List<String> allowed = expanded.get(ALLOWED_STATES);
        List<String> failed = expanded.get(FAILED_STATES);
        if (allowed.isEmpty() || !Collections.disjoint(allowed, failed)) {
            throw new ModelException("allowedStates needs at least one state, and none that is among failedStates.");
        }
        List<String> possible = expanded.has(TASK) ? namesOf(TaskState.values()) : namesOf(RunState.values());
        if (!possible.containsAll(allowed) || !possible.containsAll(failed)) {
            throw new ModelException("The states of a " + (expanded.has(TASK) ? "task" : "run") + " are "
                    + Names.list(possible) + ". Use only those in allowedStates and failedStates.");
        }
    }

    private static Outcome look(RunLog log, Entity expanded, Attempt attempt) throws Exception {
        String dag = expanded.get(OtherDag.DAG);
        Optional<String> task = expanded.has(TASK) ? Optional.of(expanded.get(TASK)) : Optional.empty();
        requireKnown(log, dag, task);
        ZonedDateTime own = attempt.intervalStart().atZone(attempt.zone());
        Instant start = (expanded.has(OFFSET) ? expanded.get(OFFSET).before(own) : own).toInstant();
        String what = task.map(id -> "task " + Names.quote(id) + " in ").orElse("") + "the run of DAG "
                + Names.quote(dag) + " whose interval starts at " + start;
        Optional<RunRecord> run = log.runs(RunQuery.all().dag(dag).between(start, start)).stream()
                .filter(found -> found.kind() != RunKind.PIPELINE)
                .findFirst();
        if (run.isPresent()) {
            String state = task.map(id -> stateOf(log, run.get(), id).toString())
                    .orElseGet(() -> run.get().state().toString());
            if (expanded.get(ALLOWED_STATES).contains(state)) {
                return Outcome.done(run.get().name());
            } else if (expanded.get(FAILED_STATES).contains(state)) {
                return Outcome.failed("The state of " + what + " is " + state + ".");
            }
        }
        return OtherDag.keepWaiting(
                "the state of " + what + " is " + String.join(" or ", expanded.get(ALLOWED_STATES)), expanded, attempt);
    }

    /** A misspelt id would otherwise be waited for until the time-out. */
    private static void requireKnown(RunLog log, String dag, Optional<String> task) {
        DagRecord found = log.dag(dag)
                .orElseThrow(() -> new ModelException("The run log has no DAG " + Names.quote(dag) + "."
                        + Names.suggestion(
                                dag, log.dags().stream().map(DagRecord::id).toList())));
        List<String> ids =
                found.outline().tasks().stream().map(DagOutline.Node::id).toList();
        if (task.isPresent() && !ids.contains(task.get())) {
            throw new ModelException("DAG " + Names.quote(dag) + " has no task " + Names.quote(task.get()) + "."
                    + Names.suggestion(task.get(), ids));
        }
    }

    private static TaskState stateOf(RunLog log, RunRecord run, String id) {
        return log.tasks(run.id()).stream()
                .filter(task -> task.task().equals(id) && task.item() == TaskRecord.WHOLE)
                .map(TaskRecord::state)
                .findAny()
                .orElse(TaskState.NONE);
    }
}
