package dev.millrace.scheduler.time;

import java.util.List;

/** One of cron's five fields. It reads a value, a range or a step into a set of bits, one for each value. */
enum CronField {
    MINUTE("minute", 0, 59, ""),
    HOUR("hour", 0, 23, ""),
    DAY("day of month", 1, 31, ""),
    MONTH("month", 1, 12, "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC"),
    WEEKDAY("day of week", 0, 7, "SUN MON TUE WED THU FRI SAT");

    private final String label;
    private final int min;
    private final int max;
    private final String names;

    CronField(String label, int min, int max, String names) {
        this.label = label;
        this.min = min;
        this.max = max;
        this.names = names;
    }

    /** Reads items that commas separate. */
    long list(String text) {
        long bits = 0;
        for (String item : text.split(",", -1)) {
            bits |= item(item);
        }
        return bits;
    }

    /** Reads {@code *}, {@code 5} or {@code 5-9}, each with or without a step. */
    long item(String text) {
        int slash = text.indexOf('/');
        String range = slash < 0 ? text : text.substring(0, slash);
        int step = slash < 0 ? 1 : step(text.substring(slash + 1));
        // Sunday is both 0 and 7, and an open range must not reach it a second time.
        int last = this == WEEKDAY ? 6 : max;
        int dash = range.indexOf('-');
        int from = range.equals("*") ? min : value(dash < 0 ? range : range.substring(0, dash));
        int to = from;
        if (dash >= 0) {
            to = rangeEnd(range, from, value(range.substring(dash + 1)));
        } else if (slash >= 0 || range.equals("*")) {
            to = Math.max(from, last);
        }
        long bits = 0;
        for (int value = from; value <= to; value += step) {
            bits |= 1L << (this == WEEKDAY ? value % 7 : value);
        }
        return bits;
    }

    int value(String text) {
        List<String> known = names.isEmpty() ? List.of() : List.of(names.split(" ", -1));
        int value = known.contains(text) ? min + known.indexOf(text) : number(text);
        if (value < min || value > max) {
            throw new IllegalArgumentException("\"" + text + "\" is no " + label + ". Use " + min + " to " + max
                    + (known.isEmpty() ? "" : ", or " + known.get(0) + " to " + known.get(known.size() - 1)));
        }
        return value;
    }

    private int rangeEnd(String range, int from, int to) {
        if (to >= from) {
            return to;
        }
        if (this == WEEKDAY && to == 0) {
            return 7;
        }
        throw new IllegalArgumentException("the " + label + " range " + range + " runs backwards. Write " + from + "-"
                + max + "," + min + "-" + to);
    }

    private int step(String text) {
        int step = number(text);
        // Cron would take */90 in the minutes for "hourly", which nobody who writes it means.
        if (step < 1 || step > max - min + 1) {
            throw new IllegalArgumentException("\"" + text + "\" is no step for the " + label + ". Use 1 to "
                    + (max - min + 1) + ", or a fixed interval like PT90M");
        }
        return step;
    }

    private static int number(String text) {
        return text.matches("[0-9]{1,4}") ? Integer.parseInt(text) : -1;
    }
}
