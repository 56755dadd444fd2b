package dev.millrace.scheduler.dag;

import java.util.Locale;

/**
 * What the tasks directly upstream must have come to for a task to run. One that could not run because of a failure
 * further upstream counts as failed.
 */
public enum TriggerRule {
    /** All succeeded. This is the default. */
    ALL_SUCCESS,
    /** All failed. */
    ALL_FAILED,
    /** All ended, however they did. */
    ALL_DONE,
    /** All were skipped. */
    ALL_SKIPPED,
    /** One succeeded; the rest are not waited for. */
    ONE_SUCCESS,
    /** One failed; the rest are not waited for. */
    ONE_FAILED,
    /** One succeeded or failed; the rest are not waited for. */
    ONE_DONE,
    /** Each succeeded or was skipped. */
    NONE_FAILED,
    /** All ended, and none was skipped. */
    NONE_SKIPPED,
    /** Each succeeded or was skipped, and at least one succeeded: the rule for a join after a branch. */
    NONE_FAILED_MIN_ONE_SUCCESS,
    /** Nothing is waited for. */
    ALWAYS;

    /** As a DAG file writes it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
