package dev.millrace.scheduler.control;

import dev.millrace.scheduler.store.history.AttemptRecord;
import dev.millrace.scheduler.store.history.AttemptState;
import dev.millrace.scheduler.store.history.RunRecord;
import java.time.Duration;
import java.util.Optional;

/**
 * Follows what one scheduler instance records, for metrics. It is called on the scheduler's own thread, so it must be
 * quick. What it throws is logged.
 */
public interface SchedulerListener {
    /** This instance has begun an attempt. A sensor's later looks are no new attempts. */
    default void attemptBegan(RunRecord run, AttemptRecord attempt) {}

    /**
     * An attempt has ended.
     *
     * @param took its time on a thread of this instance: a sensor's last look, and zero if it ran elsewhere
     */
    default void attemptEnded(RunRecord run, String task, AttemptState state, Duration took) {}

    default void runEnded(RunRecord run) {}

    /** A run, or one of its tasks, has missed its deadline. */
    default void deadlineMissed(RunRecord run, Optional<String> task) {}

    /** How many attempts this instance is running now. */
    default void running(int attempts) {}
}
