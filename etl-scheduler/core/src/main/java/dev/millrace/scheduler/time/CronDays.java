package dev.millrace.scheduler.time;

import java.time.LocalDate;

/**
 * The days that cron's last three fields choose, as sets of bits. A day field that is {@code *} has none.
 *
 * @param days bit 0 stands for the last day of the month
 * @param weekdays seven bits each for: every week, the month's first to fifth, and its last
 */
record CronDays(long days, long months, long weekdays) {
    private static final int LAST_DAY = 0;
    private static final int LAST_WEEK = 6;

    static CronDays parse(String days, String months, String weekdays) {
        CronDays parsed = new CronDays(days(days), CronField.MONTH.list(months), weekdays(weekdays));
        // A leap year has every date, and in time every weekday falls in every week of a month.
        LocalDate leapYear = LocalDate.of(2000, 1, 1);
        if (parsed.weekdays == 0 && leapYear.datesUntil(leapYear.plusYears(1)).noneMatch(parsed::has)) {
            throw new IllegalArgumentException(
                    "it never fires, since none of its months has such a day. L stands for a month's last day");
        }
        return parsed;
    }

    LocalDate firstFrom(LocalDate from) {
        LocalDate day = from;
        while (!has(day)) {
            day = bit(months, day.getMonthValue())
                    ? day.plusDays(1)
                    : day.withDayOfMonth(1).plusMonths(1);
        }
        return day;
    }

    private boolean has(LocalDate day) {
        return bit(months, day.getMonthValue()) && ((days == 0 && weekdays == 0) || hasDate(day) || hasWeekday(day));
    }

    private boolean hasDate(LocalDate day) {
        return bit(days, day.getDayOfMonth()) || (bit(days, LAST_DAY) && day.getDayOfMonth() == day.lengthOfMonth());
    }

    private boolean hasWeekday(LocalDate day) {
        int weekday = day.getDayOfWeek().getValue() % 7;
        int week = (day.getDayOfMonth() + 6) / 7;
        return bit(weekdays, weekday)
                || bit(weekdays, 7 * week + weekday)
                || (bit(weekdays, 7 * LAST_WEEK + weekday) && day.getDayOfMonth() + 7 > day.lengthOfMonth());
    }

    private static long days(String field) {
        long bits = 0;
        for (String item : items(field)) {
            bits |= item.equals("L") ? 1L << LAST_DAY : CronField.DAY.item(item);
        }
        return bits;
    }

    private static long weekdays(String field) {
        long bits = 0;
        for (String item : items(field)) {
            int hash = item.indexOf('#');
            if (hash >= 0) {
                bits |= inWeek(week(item.substring(hash + 1)), item.substring(0, hash));
            } else if (item.startsWith("L") && item.length() > 1) {
                bits |= inWeek(LAST_WEEK, item.substring(1));
            } else {
                bits |= CronField.WEEKDAY.item(item);
            }
        }
        return bits;
    }

    private static String[] items(String field) {
        return field.equals("*") || field.equals("?") ? new String[0] : field.split(",", -1);
    }

    private static int week(String text) {
        if (!text.matches("[1-5]")) {
            throw new IllegalArgumentException("\"#" + text + "\" is no week of a month. Use #1 to #5");
        }
        return Integer.parseInt(text);
    }

    private static long inWeek(int week, String weekday) {
        return 1L << (7 * week + CronField.WEEKDAY.value(weekday) % 7);
    }

    private static boolean bit(long bits, int index) {
        return (bits >>> index & 1) != 0;
    }
}
