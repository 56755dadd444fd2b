package dev.millrace.scheduler.store.history;

import java.util.Locale;

/** Where a run stands. */
public enum RunState {
    /** Its DAG is paused, or has its most active runs. */
    QUEUED,
    RUNNING,
    SUCCESS,
    FAILED,
    CANCELLED;

    public boolean isFinished() {
        return this != QUEUED && this != RUNNING;
    }

    /** In lower case, as it is stored and printed. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
