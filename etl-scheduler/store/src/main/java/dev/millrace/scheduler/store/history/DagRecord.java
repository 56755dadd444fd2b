package dev.millrace.scheduler.store.history;

import java.time.Instant;
import java.util.Optional;

/**
 * A DAG that a scheduler has made known.
 *
 * @param firstSeenAt when that first happened
 * @param lastStart the start of the last interval that the schedule has dealt with
 * @param lastEnd the end of that interval
 * @param nextRunAt when the next interval is due
 */
public record DagRecord(
        DagOutline outline,
        boolean paused,
        Instant firstSeenAt,
        Optional<Instant> lastStart,
        Optional<Instant> lastEnd,
        Optional<Instant> nextRunAt) {
    public String id() {
        return outline.id();
    }
}
