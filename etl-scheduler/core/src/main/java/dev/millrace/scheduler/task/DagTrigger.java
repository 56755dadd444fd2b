package dev.millrace.scheduler.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.data.Annotation;
import dev.millrace.data.Entity;
import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.data.Settings;
import dev.millrace.data.ValueKind;
import dev.millrace.scheduler.control.DagControl;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.task.Attempt;
import dev.millrace.task.Outcome;
import dev.millrace.task.Sensor;
import dev.millrace.task.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Starts a run of another DAG, as a child of this run and for its interval. Its value is the child's name. A retry finds
 * the same child, and a cleared task starts a new one. Immutable.
 *
 * <pre>{@code
 * Tasks.triggerDag("report").param("day", "{{ ds }}").waitForEnd().timeout(ofHours(1))
 * }</pre>
 */
public final class DagTrigger implements Task, Settings<DagTrigger> {
    static final Annotation<Map<String, Object>> PARAMS = Annotation.of(
                    "params", ValueKind.OBJECT, "Values for the other DAG's parameters")
            .orElse(Map.of());
    static final Annotation<Boolean> WAIT_FOR_END =
            Annotation.flag("waitForEnd", "Wait for the run to end, and fail unless it succeeds");
    static final List<Annotation<?>> ANNOTATIONS = OtherDag.annotations(PARAMS, WAIT_FOR_END);

    private static final Pattern ONE_VARIABLE = Pattern.compile("\\{\\{\\s*([\\w.]+)\\s*}}");

    private final Entity settings;
    private final Map<String, Object> params;

    DagTrigger(Entity settings) {
        this(Required.anyOf(settings, OtherDag.DAG), Map.of());
    }

    private DagTrigger(Entity settings, Map<String, Object> params) {
        this.settings = settings;
        this.params = params;
    }

    /** Gives a value to one of the other DAG's parameters. Text may hold templates. */
    public DagTrigger param(String name, Object value) {
        Map<String, Object> more = new LinkedHashMap<>(params);
        more.put(name, value);
        return new DagTrigger(settings.with(PARAMS, more), more);
    }

    /** Waits for the child to end, holding no thread, and fails with no retry unless it succeeds. */
    public DagTrigger waitForEnd() {
        return with(WAIT_FOR_END, true);
    }

    /** The wait between two looks at the child; by default, it grows from a second to a minute. */
    public DagTrigger pokeInterval(Duration interval) {
        return with(Sensor.POKE_INTERVAL, interval.toString());
    }

    /** How long it waits for the child, which then goes on; by default, seven days. */
    public DagTrigger timeout(Duration timeout) {
        return with(Sensor.TIMEOUT, timeout.toString());
    }

    /** At the time-out it is skipped, and does not fail. */
    public DagTrigger softFail() {
        return with(Sensor.SOFT_FAIL, true);
    }

    @Override
    public DagTrigger with(Annotation<?> annotation, Object value) {
        return new DagTrigger(settings.with(annotation, value), params);
    }

    @Override
    public Outcome execute(Attempt attempt) throws Exception {
        Entity expanded = attempt.context().expand(settings);
        return OtherDag.inLog(attempt, log -> trigger(log, expanded, attempt));
    }

    private Outcome trigger(RunLog log, Entity expanded, Attempt attempt) throws Exception {
        String dag = expanded.get(OtherDag.DAG);
        RunRecord parent = log.run(attempt.dagId(), attempt.runId())
                .orElseThrow(() -> new ModelException("The run log has no run " + Names.quote(attempt.runId())
                        + " of DAG " + Names.quote(attempt.dagId()) + " to be the parent."));
        String name = childName(parent, attempt);
        RunRecord child = log.run(dag, name).orElse(null);
        if (child == null) {
            List<String> lineage = lineage(log, parent);
            if (lineage.contains(dag)) {
                return Outcome.failed("DAG " + Names.quote(dag) + " would trigger itself, perhaps without end: "
                        + String.join(" -> ", lineage) + " -> " + dag + ". To repeat it, give it a schedule.");
            }
            child = DagControl.of(log, dag)
                    .withClock(attempt.context().clock())
                    .trigger(name, values(expanded, attempt), parent);
            attempt.log("Triggered " + OtherDag.describe(child) + ".");
        }
        if (!expanded.get(WAIT_FOR_END) || child.state() == RunState.SUCCESS) {
            return Outcome.done(name);
        }
        return child.state().isFinished()
                ? Outcome.failed("The " + OtherDag.describe(child) + " ended as " + child.state() + ".")
                : OtherDag.keepWaiting(OtherDag.describe(child) + " has ended", expanded, attempt);
    }

    /** A template gives text, which would not read back as the list or the object that it names. */
    private Map<String, Object> values(Entity expanded, Attempt attempt) {
        Map<String, Object> values = new LinkedHashMap<>(expanded.get(PARAMS));
        if (settings.annotations().get(PARAMS.name()) instanceof Map<?, ?> written) {
            written.forEach((name, template) -> {
                Matcher path = ONE_VARIABLE.matcher(String.valueOf(template));
                if (path.matches()) {
                    Object value = attempt.context().variables();
                    for (String step : path.group(1).split("\\.", -1)) {
                        value = value instanceof Map<?, ?> members ? members.get(step) : null;
                    }
                    if (value instanceof List || value instanceof Map) {
                        values.put(String.valueOf(name), value);
                    }
                }
            });
        }
        return values;
    }

    /** The same for all tries and looks until the task is cleared. The event tells a task's callbacks apart. */
    private static String childName(RunRecord parent, Attempt attempt) {
        Map<String, Object> variables = attempt.context().variables();
        String key = attempt.taskId() + "/" + variables.get("item_index") + "/" + variables.get("event") + "/"
                + attempt.firstStartedAt();
        long hash = UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).getLeastSignificantBits();
        return "triggered__" + parent.id() + "_" + Long.toHexString(hash);
    }

    /** The DAGs of a run's ancestors, and then its own. */
    private static List<String> lineage(RunLog log, RunRecord run) {
        List<String> dags = new ArrayList<>();
        Optional<RunRecord> next = Optional.of(run);
        while (next.isPresent()) {
            dags.add(0, next.get().dag());
            OptionalLong parent = next.get().parent();
            next = parent.isPresent() ? log.run(parent.getAsLong()) : Optional.empty();
        }
        return dags;
    }
}
