package dev.millrace.scheduler.task;

import dev.millrace.data.Annotation;
import dev.millrace.data.Entity;
import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.data.Settings;
import dev.millrace.data.ValueKind;
import dev.millrace.task.Attempt;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A branch by the day of the week or the time of day, in the DAG's zone. It asks about the interval's end, so that a late
 * or repeated run takes the same way. Immutable.
 *
 * <pre>{@code
 * Tasks.timeBranch(LocalTime.of(22, 0), LocalTime.of(6, 0)).then("full").otherwise("changes").byClock()
 * }</pre>
 */
public final class CalendarBranch implements Task, Settings<CalendarBranch> {
    static final Annotation<Set<DayOfWeek>> DAYS = Annotation.of(
            "days",
            ValueKind.NAMES.as("list of days", CalendarBranch::days),
            "Days of the week, such as MON or Monday");
    static final Annotation<LocalTime> FROM =
            Annotation.of("from", TimeSensor.TIME_OF_DAY, "The first time of day that counts");
    static final Annotation<LocalTime> UNTIL = Annotation.of(
            "until", TimeSensor.TIME_OF_DAY, "The first time of day that no longer counts; it may be past midnight");
    static final Annotation<List<String>> THEN = Annotation.of(
                    "then", ValueKind.NAMES, "The tasks to follow if it is so")
            .orElse(List.of());
    static final Annotation<List<String>> OTHERWISE = Annotation.of(
                    "otherwise", ValueKind.NAMES, "The tasks to follow if it is not")
            .orElse(List.of());
    static final Annotation<Boolean> BY_CLOCK =
            Annotation.flag("byClock", "Ask about the present moment, and not the interval's end");

    static final List<Annotation<?>> BY_WEEKDAY = List.of(DAYS, THEN, OTHERWISE, BY_CLOCK);
    static final List<Annotation<?>> BY_TIME = List.of(FROM, UNTIL, THEN, OTHERWISE, BY_CLOCK);

    private final Entity settings;

    CalendarBranch(Entity settings) {
        this.settings = settings;
    }

    static CalendarBranch of(Entity settings, List<Annotation<?>> required) {
        required.forEach(annotation -> Required.anyOf(settings, annotation));
        return new CalendarBranch(Required.anyOf(settings, THEN, OTHERWISE));
    }

    private static Set<DayOfWeek> days(List<String> names) {
        if (names.isEmpty()) {
            throw new IllegalArgumentException("name at least one day");
        }
        return names.stream().map(CalendarBranch::day).collect(Collectors.toUnmodifiableSet());
    }

    private static DayOfWeek day(String name) {
        return Arrays.stream(DayOfWeek.values())
                .filter(day -> name.length() >= 3 && day.name().startsWith(name.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException(Names.quote(name) + " is not a day such as MON or Monday"));
    }

    /** The tasks to follow on those days or in those hours. */
    public CalendarBranch then(String... taskIds) {
        return with(THEN, List.of(taskIds));
    }

    /** The tasks to follow at other times; by default, none. */
    public CalendarBranch otherwise(String... taskIds) {
        return with(OTHERWISE, List.of(taskIds));
    }

    /** Asks about the moment at which it runs. */
    public CalendarBranch byClock() {
        return with(BY_CLOCK, true);
    }

    @Override
    public CalendarBranch with(Annotation<?> annotation, Object value) {
        return new CalendarBranch(settings.with(annotation, value));
    }

    @Override
    public Outcome execute(Attempt attempt) {
        Entity expanded = attempt.context().expand(Required.anyOf(settings, THEN, OTHERWISE));
        ZonedDateTime moment = (expanded.get(BY_CLOCK)
                        ? attempt.context().clock().instant()
                        : attempt.intervalEnd())
                .atZone(attempt.zone());
        boolean holds = expanded.has(DAYS)
                ? expanded.get(DAYS).contains(moment.getDayOfWeek())
                : isWithin(moment.toLocalTime(), expanded.get(FROM), expanded.get(UNTIL));
        List<String> chosen = expanded.get(holds ? THEN : OTHERWISE);
        attempt.log("For " + moment.getDayOfWeek() + " " + moment + " the branch follows " + chosen + ".");
        return new Outcome.Follow(chosen);
    }

    private static boolean isWithin(LocalTime time, LocalTime from, LocalTime until) {
        if (from.equals(until)) {
            throw new ModelException("from and until are both " + from + ", which may mean always or never.");
        }
        boolean begun = !time.isBefore(from);
        return from.isBefore(until) ? begun && time.isBefore(until) : begun || time.isBefore(until);
    }
}
