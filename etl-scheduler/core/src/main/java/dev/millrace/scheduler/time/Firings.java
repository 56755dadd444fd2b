package dev.millrace.scheduler.time;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;

/** A timetable whose intervals last from one firing to the next. */
interface Firings extends Timetable {
    /** The first firing at or after this instant. */
    Optional<Instant> firingFrom(Instant from, ZoneId zone);

    @Override
    default Optional<Interval> firstFrom(Instant from, ZoneId zone) {
        return firingFrom(from, zone).flatMap(start -> resumeAt(start, zone));
    }

    @Override
    default Optional<Interval> resumeAt(Instant end, ZoneId zone) {
        return firingFrom(end.plusNanos(1), zone).map(firing -> new Interval(end, firing));
    }
}
