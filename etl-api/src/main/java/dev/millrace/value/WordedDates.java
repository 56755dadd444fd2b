package dev.millrace.value;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates with a month's name, such as {@code Tue, 31 Dec 2024} or {@code 31 декабря 2024 г.} */
final class WordedDates {
    private static final Pattern TOKEN = Pattern.compile("\\G[-\\s.,/'«»\"]*(\\d{1,4}(?!\\d)|[\\p{L}\\p{M}]+|$)");
    private static final Set<String> FILLERS =
            Set.of("st", "nd", "rd", "th", "of", "the", "de", "del", "er", "г", "год", "года", "го", "р", "r");

    private final Locale culture;
    private final int yearPivot;
    private @Nullable MonthNames names;

    WordedDates(Locale culture, int yearPivot) {
        this.culture = culture;
        this.yearPivot = yearPivot;
    }

    @Nullable
    LocalDate read(String text) {
        List<String> words = new ArrayList<>();
        List<String> numbers = new ArrayList<>();
        Matcher token = TOKEN.matcher(text);
        int end = 0;
        while (token.find()) {
            String part = token.group(1);
            end = token.end();
            if (!part.isEmpty() && !FILLERS.contains(part)) {
                (Character.isDigit(part.charAt(0)) ? numbers : words).add(part);
            }
        }
        if (end < text.length() || words.isEmpty() || words.size() > 2 || numbers.isEmpty()) {
            return null;
        }
        if (names == null) {
            // Locale data is slow to load, and most texts never get this far.
            names = new MonthNames(culture);
        }
        LocalDate date = date(names.month(words.get(words.size() - 1)), numbers);
        boolean rightWeekday = words.size() == 1
                || (date != null && numbers.size() == 2 && date.getDayOfWeek() == names.weekday(words.get(0)));
        return rightWeekday ? date : null;
    }

    private @Nullable LocalDate date(int month, List<String> numbers) {
        if (numbers.size() == 1 && numbers.get(0).length() == 4) {
            return Moment.day(Integer.parseInt(numbers.get(0)), month, 1);
        } else if (numbers.size() != 2) {
            return null;
        }
        int yearAt = numbers.get(0).length() == 4 ? 0 : 1;
        String day = numbers.get(1 - yearAt);
        return day.length() > 2
                ? null
                : Moment.day(DateText.year(numbers.get(yearAt), yearPivot), month, Integer.parseInt(day));
    }
}
