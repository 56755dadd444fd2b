package dev.millrace.scheduler.store.history;

import java.lang.System.Logger.Level;
import java.time.Instant;

/**
 * A line of an attempt's log.
 *
 * @param position grows with each line of the attempt, though not always by one
 * @param at by the clock of the machine that ran the attempt
 */
public record LogLine(long position, Instant at, Level level, String text) {}
