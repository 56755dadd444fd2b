package dev.millrace.scheduler.task;

import dev.millrace.data.Annotation;
import dev.millrace.data.Entity;
import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.data.ValueKind;
import dev.millrace.task.Attempt;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.stream.Stream;

/** Waits for a moment that follows from the interval's end. It knows how long that takes, so it looks only twice. */
final class TimeSensor implements Task {
    static final ValueKind<LocalTime> TIME_OF_DAY = ValueKind.TEXT.as("time of day", TimeSensor::timeOfDay);
    static final Annotation<LocalTime> AT = Annotation.of(
            "at", TIME_OF_DAY, "Wait until it is first this time, in the DAG's zone, at or after the interval's end");
    static final Annotation<Duration> DELAY =
            Annotation.of("delay", ValueKind.DURATION, "Wait until this long after the interval's end");
    static final List<Annotation<?>> ANNOTATIONS = List.of(AT, DELAY);

    private final Entity settings;

    TimeSensor(Entity settings) {
        this.settings = Required.anyOf(settings, AT, DELAY);
        if (settings.has(AT) && settings.has(DELAY)) {
            throw new ModelException("The task " + Names.quote(settings.name()) + " has both at and delay. Keep one.");
        }
    }

    private static LocalTime timeOfDay(String text) {
        try {
            return LocalTime.parse(text.strip());
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(Names.quote(text) + " is not a time of day such as 06:30", e);
        }
    }

    @Override
    public Outcome execute(Attempt attempt) {
        Entity expanded = attempt.context().expand(settings);
        ZonedDateTime end = attempt.intervalEnd().atZone(attempt.zone());
        ZonedDateTime due = expanded.has(AT) ? first(expanded.get(AT), end) : end.plus(expanded.get(DELAY));
        Duration left = Duration.between(attempt.context().clock().instant(), due.toInstant());
        if (left.isNegative() || left.isZero()) {
            return Outcome.done();
        }
        attempt.log("Waiting until " + due + ".");
        return Outcome.notYet(left);
    }

    private static ZonedDateTime first(LocalTime time, ZonedDateTime from) {
        ZonedDateTime sameDay = ZonedDateTime.of(from.toLocalDate(), time, from.getZone());
        return Stream.of(sameDay, sameDay.withLaterOffsetAtOverlap())
                .filter(moment -> !moment.isBefore(from))
                .findFirst()
                .orElseGet(() -> ZonedDateTime.of(from.toLocalDate().plusDays(1), time, from.getZone()));
    }
}
