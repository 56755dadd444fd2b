package dev.millrace.value;

import dev.millrace.data.Texts;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The text of raw values, as masks and column names see it. */
public final class Cells {
    private Cells() {}

    /** The value as it would convert into a string, trimmed: empty for an empty cell, and an error cell's code. */
    public static String text(@Nullable Object raw) {
        if (raw == null) {
            return "";
        } else if (raw instanceof String text) {
            return trim(text);
        } else if (raw instanceof Cell.Numeric number) {
            return padded(number);
        } else if (raw instanceof Cell.Dated date) {
            return Texts.of(Stored.value(date));
        } else if (raw instanceof Cell.Superscripted text) {
            return trim(text.plain());
        } else if (raw instanceof Cell.Failed error) {
            return error.code();
        } else if (raw instanceof Cell.Uncalculated formula) {
            return formula.formula();
        } else if (raw instanceof BigDecimal number && Stored.isVast(number)) {
            return number.toString();
        }
        return Texts.of(Stored.value(raw));
    }

    /** Whether there is no value, or only white space. */
    public static boolean isEmpty(@Nullable Object raw) {
        if (raw instanceof String text) {
            return start(text) == text.length();
        }
        return raw == null || (raw instanceof Cell.Superscripted marked && isEmpty(marked.plain()));
    }

    /** The text without its outer white space, no-break and zero-width spaces included. */
    public static String trim(String text) {
        int last = text.length() - 1;
        return last >= 0 && !isSpace(text.charAt(0)) && !isSpace(text.charAt(last)) ? text : trimmed(text);
    }

    private static String trimmed(String text) {
        int start = start(text);
        int end = text.length();
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    static boolean isSpace(char c) {
        // No space lies among the European alphabets.
        if ((c > ' ' && c < 0x85) || (c > 0xA0 && c < 0x1680)) {
            return false;
        }
        return Character.isWhitespace(c)
                || Character.isSpaceChar(c)
                || c == 0x85
                || c == 0x200B
                || c == 0x2060
                || c == 0xFEFF;
    }

    private static int start(String text) {
        int start = 0;
        while (start < text.length() && isSpace(text.charAt(start))) {
            start++;
        }
        return start;
    }

    private static String padded(Cell.Numeric number) {
        String plain = Texts.of(Stored.value(number));
        if (number.zeros() == 0 || !Double.isFinite(number.value())) {
            return plain;
        }
        int sign = plain.startsWith("-") ? 1 : 0;
        int point = plain.indexOf('.');
        int missing = number.zeros() - ((point < 0 ? plain.length() : point) - sign);
        return plain.substring(0, sign) + "0".repeat(Math.max(0, missing)) + plain.substring(sign);
    }
}
