package dev.millrace.scheduler.task;

import dev.millrace.data.Names;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Locale;

/** A distance in time whose days and months are the calendar's, so that "a day earlier" holds when the clocks change. */
record Offset(Period period, Duration duration) {
    static Offset parse(String text) {
        String[] parts = text.strip().toUpperCase(Locale.ROOT).split("T", 2);
        String sign = parts[0].startsWith("-") ? "-" : "";
        try {
            return new Offset(
                    parts.length == 2 && parts[0].equals(sign + "P") ? Period.ZERO : Period.parse(parts[0]),
                    parts.length == 2 ? Duration.parse(sign + "PT" + parts[1]) : Duration.ZERO);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(Names.quote(text) + " is not an offset such as PT2H, P1D or -PT2H", e);
        }
    }

    ZonedDateTime before(ZonedDateTime time) {
        return time.minus(period).minus(duration);
    }
}
