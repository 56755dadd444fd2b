package dev.millrace.task;

import dev.millrace.data.ModelException;
import dev.millrace.run.Context;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;

/** One try of a task in a run of a DAG. Its methods may be called from any thread. */
public interface Attempt {
    /** The scheduler's context, with this attempt's variables and a listener that writes to the run log. */
    Context context();

    String dagId();

    /** The run's name, unique in its DAG, such as {@code scheduled__20260101T060000Z}. */
    String runId();

    String taskId();

    /** From 1. All the looks of a sensor are one try. */
    int tryNumber();

    /** When the task's first try began. Clearing the task resets it. */
    Instant firstStartedAt();

    /** The start of the data interval that the run covers. */
    Instant intervalStart();

    /** The end of that interval, which is when a scheduled run is due. */
    Instant intervalEnd();

    /** The DAG's time zone. */
    ZoneId zone();

    /** Whether the run was started by hand, or no later interval is due yet. */
    boolean isLatest();

    /** The DAG's parameters with this run's values, as plain data. */
    Map<String, Object> params();

    /** This attempt's item, if the task runs once for each item of a list. */
    Optional<Object> item();

    /**
     * The value with which a task of this run succeeded, as JSON gives it back: text, a boolean, a {@code Long}, a
     * {@code BigDecimal}, a list or a map. It is empty if that task has none.
     *
     * @throws ModelException if the DAG has no such task
     */
    Optional<Object> valueOf(String taskId);

    /** Adds a line to the attempt's log. Secrets that the context has given out are hidden. */
    void log(String line);
}
