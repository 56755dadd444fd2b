package dev.millrace.scheduler.time;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A series of intervals that cron can't express.
 *
 * <pre>{@code
 * Timetable workingDays = Timetable.onDays(LocalTime.of(6, 0), day -> !holidays.contains(day));
 * Timetable periods = (from, zone) -> fiscalPeriods.stream().filter(p -> !p.start().isBefore(from)).findFirst();
 * }</pre>
 *
 * <p>Intervals must not overlap, and may leave gaps. A timetable gives the same answer to the same question, on any
 * thread, and doesn't read the clock. Its {@link Schedule} adds the start, the end and catch-up.
 */
@FunctionalInterface
public interface Timetable {
    /** The first interval that starts at or after this instant, or nothing if there are no more. */
    Optional<Interval> firstFrom(Instant from, ZoneId zone);

    /**
     * The last interval that ends at or before this instant. By default it is found by bisection, with some dozens of
     * calls of {@link #firstFrom}, looking back 200 years at most.
     */
    default Optional<Interval> lastUpTo(Instant at, ZoneId zone) {
        return new Lookback(this, zone, at).lastEnded();
    }

    /**
     * The interval that follows a run which ended at this instant, perhaps under another schedule. By default it is
     * {@link #firstFrom}. Cron starts it at that very instant, so that a change of schedule leaves no data out.
     */
    default Optional<Interval> resumeAt(Instant end, ZoneId zone) {
        return firstFrom(end, zone);
    }

    /**
     * Fires at a local time on the chosen days. As with cron, an interval lasts from one firing to the next, and so
     * covers the days between. It ends where no day is chosen for ten years.
     */
    static Timetable onDays(LocalTime time, Predicate<LocalDate> chosen) {
        return new ChosenDays(time, chosen);
    }
}
