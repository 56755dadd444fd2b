package dev.millrace.scheduler.store.history;

import java.util.Locale;

/** Where an attempt stands. */
public enum AttemptState {
    /** It is at work, or is a sensor between two looks. */
    RUNNING,
    SUCCESS,
    FAILED,
    SKIPPED,
    CANCELLED,
    /** Its scheduler died, stalled or stopped. What it did is unknown, and the task was taken up again. */
    LOST;

    /** In lower case, as it is stored and printed. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
