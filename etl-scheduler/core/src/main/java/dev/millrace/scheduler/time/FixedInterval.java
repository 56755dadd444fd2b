package dev.millrace.scheduler.time;

import dev.millrace.data.ModelException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** Intervals of one length, laid from an anchor in both directions. The zone plays no part. */
record FixedInterval(Duration length, Instant anchor) implements Timetable {
    private static final Duration LONGEST = Duration.ofDays(36_525);

    static FixedInterval of(Duration length) {
        if (length.compareTo(LONGEST) > 0
                || length.isNegative()
                || length.isZero()
                || length.toNanosPart() % 1_000_000 != 0) {
            throw new ModelException("Cannot repeat every " + length
                    + ": a schedule's interval is a whole number of milliseconds, from one to 100 years' worth.");
        }
        return new FixedInterval(length, Instant.EPOCH);
    }

    static FixedInterval parse(String text) {
        try {
            return of(Duration.parse(text));
        } catch (DateTimeParseException e) {
            throw new ModelException(
                    "Cannot read the schedule \"" + text + "\": a fixed interval is written in days, hours, minutes"
                            + " and seconds, like PT30M or P7D. For months and years use cron, @monthly or @yearly.",
                    e);
        }
    }

    @Override
    public Optional<Interval> firstFrom(Instant from, ZoneId zone) {
        Instant floor = floor(from);
        return resumeAt(floor.equals(from) ? from : floor.plus(length), zone);
    }

    @Override
    public Optional<Interval> lastUpTo(Instant at, ZoneId zone) {
        return Optional.of(endingAt(floor(at)));
    }

    @Override
    public Optional<Interval> resumeAt(Instant end, ZoneId zone) {
        return Optional.of(new Interval(end, end.plus(length)));
    }

    Interval endingAt(Instant end) {
        return new Interval(end.minus(length), end);
    }

    private Instant floor(Instant at) {
        long millis = at.toEpochMilli();
        return Instant.ofEpochMilli(millis - Math.floorMod(millis - anchor.toEpochMilli(), length.toMillis()));
    }
}
