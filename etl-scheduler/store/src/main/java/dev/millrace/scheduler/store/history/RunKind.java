package dev.millrace.scheduler.store.history;

import java.util.Locale;

/** What started a run. */
public enum RunKind {
    SCHEDULED,
    BACKFILL,
    MANUAL,
    /** A task of another run, which is its parent. */
    TRIGGERED,
    /** A pipeline that ran outside any DAG, and recorded itself. */
    PIPELINE;

    /** Whether it covers one of the schedule's intervals, each of which has at most one run. */
    public boolean isOnSchedule() {
        return this == SCHEDULED || this == BACKFILL;
    }

    /** In lower case, as it is stored and printed. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
