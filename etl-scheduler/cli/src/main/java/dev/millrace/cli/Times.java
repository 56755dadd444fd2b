package dev.millrace.cli;

import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;

/** Reads the times and zones that options give. */
final class Times {
    private Times() {}

    /** A date, or a date and time with no offset, is local to the zone. */
    static Instant instant(String option, String text, ZoneId zone) {
        String time = text.contains("T") ? text : text + "T00:00";
        try {
            return time.matches(".*T[0-9:.]*")
                    ? LocalDateTime.parse(time).atZone(zone).toInstant()
                    : OffsetDateTime.parse(time).toInstant();
        } catch (DateTimeException e) {
            throw new ModelException(
                    option + " takes a time like 2026-01-31, 2026-01-31T06:00 or 2026-01-31T06:00:00Z, not "
                            + Names.quote(text) + ".",
                    e);
        }
    }

    /** As the end of a span that includes it: a date is that day's last moment. */
    static Instant last(String option, String text, ZoneId zone) {
        Instant given = instant(option, text, zone);
        return text.contains("T")
                ? given
                : given.atZone(zone)
                        .toLocalDate()
                        .plusDays(1)
                        .atStartOfDay(zone)
                        .toInstant()
                        .minusNanos(1000);
    }

    static Duration duration(String option, String text) {
        if (text.matches("(?i)P(?=.)(\\d{1,5}D)?(T(?=.)(\\d{1,6}H)?(\\d{1,8}M)?(\\d{1,9}(\\.\\d{1,9})?S)?)?")) {
            return Duration.parse(text);
        }
        throw new ModelException(option + " takes a duration like PT30S, PT5M or P90D, not " + Names.quote(text) + ".");
    }

    static ZoneId zone(String text) {
        try {
            return ZoneId.of(text);
        } catch (DateTimeException e) {
            throw new ModelException(
                    "There is no time zone " + Names.quote(text) + "."
                            + Names.suggestion(text, ZoneId.getAvailableZoneIds()),
                    e);
        }
    }
}
