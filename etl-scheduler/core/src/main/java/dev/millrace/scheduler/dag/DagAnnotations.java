package dev.millrace.scheduler.dag;

import dev.millrace.data.Annotation;
import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.data.ValueKind;
import dev.millrace.scheduler.time.Schedule;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The settings of a DAG as a whole. {@link Dag.Builder} has a method for each. */
public final class DagAnnotations {
    private static final ValueKind<Function<ZoneId, Instant>> MOMENT =
            ValueKind.TEXT.as("date or time", DagAnnotations::moment);

    public static final Annotation<String> DESCRIPTION = Annotation.text("description", "What it is for");
    public static final Annotation<List<String>> TAGS =
            Annotation.of("tags", ValueKind.NAMES, "Words to find it by").orElse(List.of());
    public static final Annotation<Schedule> SCHEDULE = Annotation.of(
                    "schedule",
                    ValueKind.TEXT.as("schedule", DagAnnotations::schedule),
                    "A cron expression, a preset such as @daily, @once, an ISO duration, or manual")
            .orElse("manual");
    public static final Annotation<ZoneId> ZONE = Annotation.of(
                    "zone", ValueKind.TEXT.as("time zone", DagAnnotations::zone), "The time zone of the schedule")
            .orElse("UTC");
    public static final Annotation<Function<ZoneId, Instant>> START =
            Annotation.of("start", MOMENT, "No interval starts before this; without an offset it is in the zone");
    public static final Annotation<Function<ZoneId, Instant>> END =
            Annotation.of("end", MOMENT, "No interval starts after this; without an offset it is in the zone");
    public static final Annotation<Boolean> CATCHUP =
            Annotation.flag("catchup", "Run every interval that was missed, and not only the last");
    public static final Annotation<Integer> MAX_ACTIVE_RUNS = Annotation.integer(
                    "maxActiveRuns", 1, "How many of its runs may go on at once")
            .orElse(1);
    public static final Annotation<Duration> DEADLINE =
            Annotation.of("deadline", TaskAnnotations.SPAN, "How long a run should take; it goes on all the same");
    public static final Annotation<Map<String, Object>> PARAMS = Annotation.of(
                    "params", ValueKind.OBJECT.as("object", DagAnnotations::params), "Parameters and their defaults")
            .orElse(Map.of());

    public static final List<Annotation<?>> ALL =
            List.of(DESCRIPTION, TAGS, SCHEDULE, ZONE, START, END, CATCHUP, MAX_ACTIVE_RUNS, DEADLINE, PARAMS);

    private DagAnnotations() {}

    private static Schedule schedule(String text) {
        try {
            return Schedule.parse(text);
        } catch (ModelException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private static ZoneId zone(String text) {
        try {
            return ZoneId.of(text);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    Names.quote(text) + " is not a time zone such as Europe/Berlin."
                            + Names.suggestion(text, ZoneId.getAvailableZoneIds()),
                    e);
        }
    }

    private static Function<ZoneId, Instant> moment(String text) {
        try {
            TemporalAccessor time = text.contains("T")
                    ? DateTimeFormatter.ISO_DATE_TIME.parseBest(text, OffsetDateTime::from, LocalDateTime::from)
                    : LocalDate.parse(text).atStartOfDay();
            return zone -> Instant.from(time instanceof LocalDateTime local ? local.atZone(zone) : time);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    Names.quote(text) + " is not a date or time such as 2026-01-31 or 2026-01-31T06:00:00Z", e);
        }
    }

    private static Map<String, Object> params(Map<String, Object> defaults) {
        defaults.forEach((name, value) -> {
            if (name.isBlank() || value == null) {
                throw new IllegalArgumentException(
                        Names.quote(name) + " needs a name, and a default that is not null, such as \"\"");
            }
        });
        return defaults;
    }
}
