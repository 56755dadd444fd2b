package dev.millrace.scheduler.time;

import java.time.Instant;

/**
 * The span of time whose data a run covers. The run is due at its end.
 *
 * @param start the first instant that it covers
 * @param end the first instant that it no longer covers; equal to the start if the run stands for a moment
 */
public record Interval(Instant start, Instant end) {
    /** Refuses an end that lies before the start. */
    public Interval {
        if (end.isBefore(start)) {
            throw new IllegalArgumentException("An interval can't end at " + end + ", before its start at " + start);
        }
    }

    /** The interval of no length at this instant. */
    public static Interval at(Instant moment) {
        return new Interval(moment, moment);
    }

    @Override
    public String toString() {
        return start + "/" + end;
    }
}
