package dev.millrace.scheduler.time;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;

/** Looks into the past of a timetable that only knows how to look ahead. */
record Lookback(Timetable timetable, ZoneId zone, Instant at) {
    /** Enough for two intervals of the rarest cron expression, a fifth Monday in February. */
    private static final Duration HORIZON = Duration.ofDays(200 * 366);

    /** The last interval that has ended by then. */
    Optional<Interval> lastEnded() {
        Instant tooLate = at.plusNanos(1);
        for (Duration back = Duration.ofMinutes(1); ; back = back.multipliedBy(4)) {
            boolean furthest = back.compareTo(HORIZON) >= 0;
            Instant from = at.minus(furthest ? HORIZON : back);
            Optional<Interval> found = endedFrom(from);
            if (found.isPresent()) {
                return Optional.of(narrow(found.get(), tooLate));
            }
            if (furthest) {
                return Optional.empty();
            }
            tooLate = from;
        }
    }

    /** The first interval that has not ended by then. */
    Optional<Interval> firstOpen() {
        Instant from = timetable
                .lastUpTo(at, zone)
                .map(last -> last.start().plusNanos(1))
                .orElseGet(() -> at.minus(HORIZON));
        return timetable.firstFrom(from, zone);
    }

    private Interval narrow(Interval ended, Instant startsBefore) {
        Interval best = ended;
        Instant tooLate = startsBefore;
        while (true) {
            Optional<Interval> following = endedFrom(best.start().plusNanos(1));
            if (following.isEmpty()) {
                return best;
            }
            best = following.get();
            Instant middle =
                    best.start().plus(Duration.between(best.start(), tooLate).dividedBy(2));
            Optional<Interval> later = endedFrom(middle);
            if (later.isPresent()) {
                best = later.get();
            } else {
                tooLate = middle;
            }
        }
    }

    private Optional<Interval> endedFrom(Instant from) {
        return CheckedTimetable.notBefore(from, timetable.firstFrom(from, zone))
                .filter(interval -> !interval.end().isAfter(at));
    }
}
