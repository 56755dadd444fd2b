package dev.millrace.scheduler.time;

import dev.millrace.data.ModelException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Locale;
import java.util.Optional;

/**
 * A cron expression of five fields. It is matched here, not by a library, because the hard part is what Airflow does at
 * a clock change, and cron-utils drops a firing there.
 */
record Cron(long minutes, long hours, CronDays days) implements Firings {
    /** Reads a preset, or fields that single spaces separate. */
    static Cron parse(String text) {
        try {
            String[] fields = expand(text.toUpperCase(Locale.ROOT)).split(" ", -1);
            if (fields.length != 5) {
                throw new IllegalArgumentException(
                        fields.length > 5
                                ? "cron has five fields (minute, hour, day of month, month, day of week), not "
                                        + fields.length + ". For seconds use a fixed interval like PT30S"
                                : "write five cron fields like \"0 6 * * MON-FRI\", a preset like @daily,"
                                        + " a fixed interval like PT30M, @once or manual");
            }
            return new Cron(
                    CronField.MINUTE.list(fields[0]),
                    CronField.HOUR.list(fields[1]),
                    CronDays.parse(fields[2], fields[3], fields[4]));
        } catch (IllegalArgumentException e) {
            throw new ModelException("Cannot read the schedule \"" + text + "\": " + e.getMessage() + ".", e);
        }
    }

    private static String expand(String text) {
        if (!text.startsWith("@")) {
            return text;
        }
        return switch (text) {
            case "@HOURLY" -> "0 * * * *";
            case "@DAILY", "@MIDNIGHT" -> "0 0 * * *";
            case "@WEEKLY" -> "0 0 * * 0";
            case "@MONTHLY" -> "0 0 1 * *";
            case "@QUARTERLY" -> "0 0 1 */3 *";
            case "@YEARLY", "@ANNUALLY" -> "0 0 1 1 *";
            default ->
                throw new IllegalArgumentException(
                        "the presets are @once, @hourly, @daily, @weekly, @monthly, @quarterly and @yearly");
        };
    }

    /** Searches from one clock change to the next, since between two of them local time rises with real time. */
    @Override
    public Optional<Instant> firingFrom(Instant from, ZoneId zone) {
        ZoneRules rules = zone.getRules();
        Instant at = from;
        while (true) {
            Instant firing = firingUnderOffsetAt(at, rules);
            ZoneOffsetTransition change = rules.nextTransition(at);
            if (change == null || firing.isBefore(lastChanceBefore(change))) {
                return Optional.of(firing);
            }
            at = change.getInstant();
        }
    }

    private Instant firingUnderOffsetAt(Instant at, ZoneRules rules) {
        Instant firing = matchFrom(at, rules.getOffset(at));
        ZoneOffsetTransition change = rules.previousTransition(at.plusNanos(1));
        if (change == null || !change.isGap()) {
            return firing;
        }
        // Read with the old offset, a skipped local time lands as far after the gap's end as it lay after its start.
        Instant moved = matchFrom(at, change.getOffsetBefore());
        boolean skipped = moved.isBefore(change.getInstant().plus(change.getDuration()));
        return skipped && moved.isBefore(firing) ? moved : firing;
    }

    /** A local time that is about to be repeated waits for its second turn, unless every hour fires. */
    private Instant lastChanceBefore(ZoneOffsetTransition change) {
        return change.isOverlap() && Long.bitCount(hours) < 24
                ? change.getInstant().plus(change.getDuration())
                : change.getInstant();
    }

    private Instant matchFrom(Instant from, ZoneOffset offset) {
        LocalDateTime earliest = LocalDateTime.ofInstant(from.minusNanos(1), offset)
                .truncatedTo(ChronoUnit.MINUTES)
                .plusMinutes(1);
        LocalDate day = days.firstFrom(earliest.toLocalDate());
        if (day.equals(earliest.toLocalDate())) {
            for (int hour = next(hours, earliest.getHour()); hour < 24; hour = next(hours, hour + 1)) {
                int minute = next(minutes, hour == earliest.getHour() ? earliest.getMinute() : 0);
                if (minute < 60) {
                    return day.atTime(hour, minute).toInstant(offset);
                }
            }
            day = days.firstFrom(day.plusDays(1));
        }
        return day.atTime(next(hours, 0), next(minutes, 0)).toInstant(offset);
    }

    /** The lowest bit at or above this one, or 64. */
    private static int next(long bits, int from) {
        return Long.numberOfTrailingZeros(bits & (-1L << from));
    }
}
