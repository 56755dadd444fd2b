package dev.millrace.scheduler.time;

import dev.millrace.data.ModelException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When a DAG runs, and which data each run covers.
 *
 * <pre>{@code
 * Schedule weekdays = Schedule.parse("0 6 * * MON-FRI")
 *         .in(ZoneId.of("Europe/Berlin"))
 *         .startingAt(Instant.parse("2026-01-01T00:00:00Z"));
 * }</pre>
 *
 * <p>As in Airflow, a run covers an {@link Interval} and is due at its end. A schedule is immutable and never reads the
 * clock. Its instants are kept to the millisecond, so that they come back from a database unchanged.
 */
public final class Schedule {
    private static final ZoneId UTC = ZoneId.of("UTC");
    private static final String ONCE = "@once";
    private static final String MANUAL = "manual";
    private static final Timetable NEVER = (from, zone) -> Optional.empty();

    private final String text;
    private final Timetable timetable;
    private final ZoneId zone;
    private final @Nullable Instant start;
    private final @Nullable Instant end;
    private final @Nullable Instant firstSeen;

    private Schedule(String text, Timetable timetable) {
        this(text, timetable, UTC, null, null, null);
    }

    private Schedule(
            String text,
            Timetable timetable,
            ZoneId zone,
            @Nullable Instant start,
            @Nullable Instant end,
            @Nullable Instant firstSeen) {
        if (start != null && end != null && end.isBefore(start)) {
            throw new ModelException(
                    "The schedule \"" + text + "\" ends at " + end + ", before it starts at " + start + ".");
        }
        this.text = text;
        this.timetable = Objects.requireNonNull(timetable);
        this.zone = Objects.requireNonNull(zone);
        this.start = start;
        this.end = end;
        this.firstSeen = firstSeen;
    }

    /**
     * Reads five cron fields, a preset like {@code @daily}, an ISO duration like {@code PT30M}, {@code @once} or
     * {@code manual}. The zone is UTC.
     *
     * @throws ModelException if it is none of these, or would never fire
     */
    public static Schedule parse(String text) {
        String tidy = text.strip().replaceAll("\\s+", " ");
        String lower = tidy.toLowerCase(Locale.ROOT);
        return switch (lower) {
            case ONCE -> once();
            case MANUAL -> manual();
            default -> new Schedule(tidy, lower.matches("-?p[t0-9-].*") ? FixedInterval.parse(tidy) : Cron.parse(tidy));
        };
    }

    /** Follows a timetable of your own. */
    public static Schedule of(Timetable timetable) {
        return new Schedule("custom", new CheckedTimetable(Objects.requireNonNull(timetable)));
    }

    /** Intervals of one length, counted from the start. A day is always 24 hours. */
    public static Schedule every(Duration length) {
        return new Schedule(length.toString(), FixedInterval.of(length));
    }

    /** One run, at the start, over an interval of no length. */
    public static Schedule once() {
        return new Schedule(ONCE, NEVER);
    }

    /** No run but those that are triggered. */
    public static Schedule manual() {
        return new Schedule(MANUAL, NEVER);
    }

    /** Reads local times in this zone. The default is UTC. */
    public Schedule in(ZoneId zone) {
        return new Schedule(text, timetable, zone, start, end, firstSeen);
    }

    /** No interval starts before this instant. Cron rounds it up to a firing; a fixed interval counts from it. */
    public Schedule startingAt(Instant start) {
        return new Schedule(text, timetable, zone, millis(start), end, firstSeen);
    }

    /** No interval starts after this instant. The last one may end after it. */
    public Schedule endingAt(Instant end) {
        return new Schedule(text, timetable, zone, start, millis(end), firstSeen);
    }

    /**
     * Tells a schedule that has no start when the scheduler first saw it. Its first interval is then the first that
     * ends after that instant, and {@code @once} runs at it. This sets no {@link #start}: a backfill may reach further
     * back.
     */
    public Schedule firstSeenAt(Instant at) {
        return start != null ? this : new Schedule(text, timetable, zone, null, end, millis(at));
    }

    /** What {@link #parse} reads, without zone, start and end. For a timetable of your own it is "custom". */
    public String text() {
        return text;
    }

    /** The zone of its local times. */
    public ZoneId zone() {
        return zone;
    }

    /** The earliest start of an interval, if one was set. */
    public Optional<Instant> start() {
        return Optional.ofNullable(start);
    }

    /** The latest start of an interval, if one was set. */
    public Optional<Instant> end() {
        return Optional.ofNullable(end);
    }

    /**
     * The next interval to run, which is due once its end has come. It neither repeats the last one nor starts before
     * that one's end, even if the schedule has changed since. The work doesn't grow with the time since the start.
     *
     * @param last the interval of the latest scheduled run
     * @param now also stands for {@link #firstSeenAt}, if nothing else says where to begin
     * @param catchup whether to run every interval that was missed, or only the latest complete one
     * @return nothing if the schedule is over
     */
    public Optional<Interval> next(Optional<Interval> last, Instant now, boolean catchup) {
        Optional<Interval> next = text.equals(ONCE) ? onlyRun(last, now) : pending(last, now);
        if (!catchup) {
            next = next.map(pending -> skipToLatest(pending, now));
        }
        return next.filter(this::withinEnd);
    }

    /**
     * What a run that is triggered at this instant covers: the latest complete interval, or for a fixed interval one
     * that ends right then. Where there is none, it is the instant alone. Start and end play no part.
     */
    public Interval manualAt(Instant at) {
        Instant moment = millis(at);
        return timetable instanceof FixedInterval fixed
                ? fixed.endingAt(moment)
                : timetable.lastUpTo(moment, zone).orElseGet(() -> Interval.at(moment));
    }

    /** The intervals that start between two instants, both included, and within start and end. It is lazy. */
    public Stream<Interval> between(Instant from, Instant to) {
        Stream<Interval> intervals;
        if (text.equals(ONCE)) {
            intervals = Stream.ofNullable(start != null ? start : firstSeen)
                    .filter(at -> !at.isBefore(from))
                    .map(Interval::at);
        } else {
            intervals = Stream.iterate(firstFrom(from), Optional::isPresent, each -> each.flatMap(this::following))
                    .map(Optional::orElseThrow);
        }
        return intervals.takeWhile(each -> !each.start().isAfter(to) && withinEnd(each));
    }

    private Optional<Interval> onlyRun(Optional<Interval> last, Instant now) {
        Instant at = start != null ? start : Objects.requireNonNullElse(firstSeen, millis(now));
        // A last interval that has a length is from the time before the schedule became @once.
        boolean over = last.filter(run -> run.start().equals(run.end()) || at.isBefore(run.end()))
                .isPresent();
        return over ? Optional.empty() : Optional.of(Interval.at(at));
    }

    private Optional<Interval> pending(Optional<Interval> last, Instant now) {
        if (last.isPresent() && (start == null || !start.isAfter(last.get().end()))) {
            return following(last.get());
        }
        return start != null
                ? firstFrom(start)
                : new Lookback(timetable, zone, Objects.requireNonNullElse(firstSeen, now)).firstOpen();
    }

    private Interval skipToLatest(Interval pending, Instant now) {
        if (pending.end().isAfter(now)) {
            return pending;
        }
        return timetable
                .lastUpTo(now, zone)
                .filter(latest -> latest.start().isAfter(pending.start()))
                .orElse(pending);
    }

    private Optional<Interval> firstFrom(Instant from) {
        if (start == null) {
            return timetable.firstFrom(from, zone);
        }
        Timetable anchored =
                timetable instanceof FixedInterval fixed ? new FixedInterval(fixed.length(), start) : timetable;
        return anchored.firstFrom(from.isAfter(start) ? from : start, zone);
    }

    private Optional<Interval> following(Interval last) {
        Optional<Interval> next = timetable.resumeAt(last.end(), zone);
        return next.equals(Optional.of(last)) ? timetable.firstFrom(last.end().plusNanos(1), zone) : next;
    }

    private boolean withinEnd(Interval interval) {
        return end == null || !interval.start().isAfter(end);
    }

    private static Instant millis(Instant instant) {
        return instant.truncatedTo(ChronoUnit.MILLIS);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Schedule that
                && text.equals(that.text)
                && timetable.equals(that.timetable)
                && zone.equals(that.zone)
                && Objects.equals(start, that.start)
                && Objects.equals(end, that.end)
                && Objects.equals(firstSeen, that.firstSeen);
    }

    @Override
    public int hashCode() {
        return Objects.hash(text, zone, start, end, firstSeen);
    }

    @Override
    public String toString() {
        return text + " in " + zone + (start == null ? "" : " from " + start) + (end == null ? "" : " to " + end);
    }
}
