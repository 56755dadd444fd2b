package dev.millrace.scheduler.internal.state;

import dev.millrace.scheduler.store.history.RunKind;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.scheduler.time.Interval;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;

/** A run's name, and its record at each stage. */
public final class Runs {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private Runs() {}

    /** A plain identifier, so that it can stand in a file's name and in SQL. */
    public static String name(String prefix, Instant at) {
        int micros = at.get(ChronoField.MICRO_OF_SECOND);
        String fraction = micros == 0 ? "" : String.format(Locale.ROOT, "_%06d", micros);
        return prefix + "__" + STAMP.format(at) + fraction + "Z";
    }

    /** The same for a scheduled run and a backfill, so that an interval can have only one. */
    public static String nameOf(Interval interval) {
        return name("scheduled", interval.start());
    }

    /** The time as the run log keeps it. */
    public static Instant now(Clock clock) {
        return clock.instant().truncatedTo(ChronoUnit.MICROS);
    }

    public static RunRecord ofInterval(
            long id, String dag, RunKind kind, Interval interval, String params, Instant now) {
        return new RunRecord(
                id,
                dag,
                nameOf(interval),
                kind,
                RunState.QUEUED,
                interval.start(),
                interval.end(),
                params,
                OptionalLong.empty(),
                now,
                Optional.empty(),
                Optional.empty(),
                false);
    }

    public static RunRecord started(RunRecord run, Instant now) {
        return with(
                run,
                RunState.RUNNING,
                run.queuedAt(),
                run.startedAt().or(() -> Optional.of(now)),
                Optional.empty(),
                run.late());
    }

    public static RunRecord ended(RunRecord run, RunState state, Instant now) {
        return with(run, state, run.queuedAt(), run.startedAt(), Optional.of(now), run.late());
    }

    public static RunRecord queuedAgain(RunRecord run, Instant now) {
        return with(run, RunState.QUEUED, now, run.startedAt(), Optional.empty(), run.late());
    }

    public static RunRecord late(RunRecord run) {
        return with(run, run.state(), run.queuedAt(), run.startedAt(), run.endedAt(), true);
    }

    private static RunRecord with(
            RunRecord run,
            RunState state,
            Instant queuedAt,
            Optional<Instant> startedAt,
            Optional<Instant> endedAt,
            boolean late) {
        return new RunRecord(
                run.id(),
                run.dag(),
                run.name(),
                run.kind(),
                state,
                run.intervalStart(),
                run.intervalEnd(),
                run.params(),
                run.parent(),
                queuedAt,
                startedAt,
                endedAt,
                late);
    }
}
