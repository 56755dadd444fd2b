package dev.millrace.scheduler.store.history;

import java.util.Locale;

/** Where a task stands in a run, by Airflow's names. */
public enum TaskState {
    /** It waits for other tasks. */
    NONE,
    /** It waits for a thread, or for a slot of its pool. */
    SCHEDULED,
    RUNNING,
    UP_FOR_RETRY,
    /** A sensor between two looks. */
    UP_FOR_RESCHEDULE,
    SUCCESS,
    FAILED,
    SKIPPED,
    UPSTREAM_FAILED,
    CANCELLED,
    /** The task is no longer in the DAG, or the item no longer in the list. */
    REMOVED;

    public boolean isFinished() {
        return compareTo(SUCCESS) >= 0;
    }

    /** In lower case, as it is stored and printed. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
