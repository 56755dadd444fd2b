package dev.millrace.extract.excel.internal.cells;

import java.util.stream.LongStream;

/** Reads the numbers that XML workbooks store as text. */
public final class Decimals {
    /** Any number of so many digits fits a long. */
    public static final int MOST_DIGITS = 18;

    private static final long EXACT = 1L << 53;
    private static final long[] POWERS =
            LongStream.iterate(1, power -> power * 10).limit(MOST_DIGITS + 1).toArray();

    private Decimals() {}

    /** The nearest double, or NaN if the text is not a number. */
    public static double parse(String text) {
        boolean negative = text.startsWith("-");
        long digits = 0;
        int count = 0;
        int point = -1;
        for (int i = negative ? 1 : 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= '0' && c <= '9' && count < MOST_DIGITS) {
                digits = digits * 10 + (c - '0');
                count++;
            } else if (c == '.' && point < 0) {
                point = count;
            } else {
                return general(text);
            }
        }
        double value = count == 0 ? Double.NaN : nearest(digits, point < 0 ? 0 : count - point);
        return negative ? -value : value;
    }

    /** The double nearest to so many digits, of which the last {@code scale} stand after the point. */
    public static double nearest(long digits, int scale) {
        double guess = (double) digits / (double) POWERS[scale];
        // Where both operands are exact, the one rounding of the division is the right one.
        return digits <= EXACT || scale == 0 ? guess : corrected(guess, digits, scale);
    }

    /** The guess is a step or two off at most, so the remainder is small, and exact though its terms overflow. */
    private static double corrected(double guess, long digits, int scale) {
        long bits = Double.doubleToRawLongBits(guess);
        long significand = (bits & (EXACT / 2 - 1)) | (EXACT / 2);
        int shift = 52 - Math.getExponent(guess) - scale;
        if (shift < 0 || significand < EXACT / 2 + 4 || significand > EXACT - 4) {
            return Double.parseDouble(digits + "E-" + scale);
        }
        // A power of five is odd, so there is no tie.
        long fives = POWERS[scale] >> scale;
        long remainder = (digits << shift) - significand * fives;
        return Double.longBitsToDouble(bits + Math.round((double) remainder / (double) fives));
    }

    private static double general(String text) {
        // Java also takes 12d, 12f and hexadecimal.
        if (text.charAt(text.length() - 1) > '9' || text.indexOf('x') >= 0 || text.indexOf('X') >= 0) {
            return Double.NaN;
        }
        try {
            return Double.parseDouble(text);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }
}
