package dev.millrace.value;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;

/**
 * What a spreadsheet stores beyond plain text and booleans, which stand for themselves as {@code String} and {@code
 * Boolean}. A cell never reaches a row: a {@code Converter} turns it into a value.
 */
public sealed interface Cell {
    /** The day from which a workbook counts. */
    enum DateSystem {
        /** Day 1 is 1900-01-01, and day 60 is a 29 February that never was. */
        FROM_1900,
        /** Day 0 is 1904-01-01. */
        FROM_1904
    }

    /**
     * A number that is not formatted as a date.
     *
     * @param value as stored
     * @param zeros the width to which its format pads it, where the format is all zeros; else 0
     * @param dates how to count if it is wanted as a date
     */
    record Numeric(double value, int zeros, DateSystem dates) implements Cell {}

    /**
     * A date, a time of day or both.
     *
     * @param value to the millisecond; a time alone stands on the date system's day 0
     * @param serial the days since the date system's day 0, so below 1 for a time alone
     */
    record Dated(LocalDateTime value, double serial) implements Cell {
        /** The cell for a number that is formatted as a date or a time; a plain number if no date is that far off. */
        public static Cell ofSerial(double serial, DateSystem system) {
            if (!(serial >= 0 && serial < 2_958_466)) {
                return new Numeric(serial, 0, system);
            }
            // Day 0 is 1904-01-01, or else the last day of 1899 or the one before.
            long zero = system == DateSystem.FROM_1904 ? -24_107 : serial < 61 ? -25_568 : -25_569;
            long millis = Math.round(serial * 86_400_000);
            LocalDate day = LocalDate.ofEpochDay(zero + millis / 86_400_000);
            return new Dated(LocalDateTime.of(day, LocalTime.ofNanoOfDay(millis % 86_400_000 * 1_000_000)), serial);
        }

        /** The cell for a date that the format stores as such. */
        public static Dated of(LocalDateTime value) {
            return new Dated(
                    value, ChronoUnit.MILLIS.between(LocalDateTime.of(1899, 12, 30, 0, 0), value) / 86_400_000.0);
        }
    }

    /**
     * An error value.
     *
     * @param code such as {@code #DIV/0!}
     */
    record Failed(String code) implements Cell {}

    /**
     * A formula whose result the workbook doesn't store.
     *
     * @param formula its text, starting with {@code =}
     */
    record Uncalculated(String formula) implements Cell {}

    /**
     * Text of which some is superscript, as a footnote mark is.
     *
     * @param text all of it
     * @param plain without the superscript runs
     */
    record Superscripted(String text, String plain) implements Cell {}
}
