package dev.millrace.scheduler.store;

import dev.millrace.data.ModelException;
import dev.millrace.scheduler.store.history.RunKind;
import dev.millrace.scheduler.store.history.RunState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which runs to find. They come newest first, in the order in which they were made. Immutable.
 *
 * <pre>{@code
 * RunQuery failed = RunQuery.all().dag("sales").state(RunState.FAILED).limit(50);
 * List<RunRecord> page = log.runs(failed);
 * List<RunRecord> next = log.runs(failed.before(page.get(page.size() - 1).id()));
 * }</pre>
 *
 * Each method replaces what an earlier call of it has set.
 */
public final class RunQuery {
    private record Condition(String sql, List<?> arguments) {}

    private final Map<String, Condition> conditions;
    private final long limit;

    private RunQuery(Map<String, Condition> conditions, long limit) {
        this.conditions = conditions;
        this.limit = limit;
    }

    /** Every run, with no limit. */
    public static RunQuery all() {
        return new RunQuery(Map.of(), Long.MAX_VALUE);
    }

    /** The runs of one DAG. */
    public RunQuery dag(String id) {
        return with("dag", "dag_id = ?", List.of(id));
    }

    /** Those in any of these states. */
    public RunQuery state(RunState... states) {
        return among("state", Stream.of(states));
    }

    /** Those of any of these kinds. */
    public RunQuery kind(RunKind... kinds) {
        return among("kind", Stream.of(kinds));
    }

    /** Those whose interval starts from one instant to another, both included, as for a backfill. */
    public RunQuery between(Instant from, Instant to) {
        return with("between", "interval_start between ? and ?", List.of(from, to));
    }

    /** Those that a run triggered. */
    public RunQuery parent(long run) {
        return with("parent", "parent_id = ?", List.of(run));
    }

    /** Those older than a run: the page after the one that ended with it. */
    public RunQuery before(long run) {
        return with("before", "id < ?", List.of(run));
    }

    /** At most so many. */
    public RunQuery limit(int runs) {
        if (runs < 0) {
            throw new ModelException("The limit of a query of runs cannot be negative, but is " + runs + ".");
        }
        return new RunQuery(conditions, runs);
    }

    /** As literals in their own order, with which the planner can choose a partial index. */
    private RunQuery among(String column, Stream<? extends Enum<?>> constants) {
        String names = constants
                .distinct()
                .sorted(Comparator.comparingInt(Enum::ordinal))
                .map(constant -> "'" + constant + "'")
                .collect(Collectors.joining(", "));
        return with(column, names.isEmpty() ? "1 = 0" : column + " in (" + names + ")", List.of());
    }

    private RunQuery with(String name, String sql, List<?> arguments) {
        Map<String, Condition> more = new LinkedHashMap<>(conditions);
        more.put(name, new Condition(sql, arguments));
        return new RunQuery(more, limit);
    }

    String where() {
        return conditions.isEmpty()
                ? ""
                : conditions.values().stream().map(Condition::sql).collect(Collectors.joining(" and ", "where ", ""));
    }

    /** The condition, the order and the limit. */
    String clauses() {
        return where() + " order by id desc" + (limit == Long.MAX_VALUE ? "" : " limit " + limit);
    }

    /** Those of the condition, and then these. */
    Object[] arguments(Object... more) {
        List<Object> arguments = new ArrayList<>();
        conditions.values().forEach(condition -> arguments.addAll(condition.arguments));
        arguments.addAll(List.of(more));
        return arguments.toArray();
    }
}
