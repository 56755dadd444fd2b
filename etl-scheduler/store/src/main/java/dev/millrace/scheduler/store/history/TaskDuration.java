package dev.millrace.scheduler.store.history;

import java.time.Duration;
import java.time.Instant;

/**
 * How long a task took in one run.
 *
 * @param duration from the start of its first try to the end of its last
 */
public record TaskDuration(long run, Instant intervalStart, TaskState state, int tries, Duration duration) {}
