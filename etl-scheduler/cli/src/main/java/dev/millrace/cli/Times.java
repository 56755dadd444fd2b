package dev.millrace.cli;

import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import java.time.DateTimeException;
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
