package dev.millrace.load.jdbc;

import java.math.BigDecimal;
import java.math.BigInteger;

/** PostgreSQL's binary {@code numeric}: digits in base 10,000, aligned at the point. */
final class BinaryNumeric {
    private static final int BASE = 10_000;
    private static final BigInteger BIG_BASE = BigInteger.valueOf(BASE);
    private static final int[] POWERS = {1, 10, 100, 1000};
    private static final short NEGATIVE = 0x4000;

    /** The bits of a number that still fits a long when it is multiplied by 1,000. */
    private static final int SMALL_BITS = 52;

    private BinaryNumeric() {}

    static void write(BigDecimal value, CopyBuffer out) {
        int fractionGroups = Math.floorDiv(value.scale() + 3, 4);
        int padding = POWERS[4 * fractionGroups - value.scale()];
        BigInteger digits = value.unscaledValue().abs();
        short[] groups = new short[digits.bitLength() / 13 + 3];
        int count = 0;
        long rest;
        if (digits.bitLength() <= SMALL_BITS) {
            rest = digits.longValue() * padding;
        } else {
            digits = digits.multiply(BigInteger.valueOf(padding));
            while (digits.bitLength() >= Long.SIZE) {
                BigInteger[] split = digits.divideAndRemainder(BIG_BASE);
                groups[count++] = split[1].shortValue();
                digits = split[0];
            }
            rest = digits.longValue();
        }
        for (; rest > 0; rest /= BASE) {
            groups[count++] = (short) (rest % BASE);
        }
        out.field(8 + 2 * count)
                .putShort(count)
                .putShort(count == 0 ? 0 : count - fractionGroups - 1)
                .putShort(value.signum() < 0 ? NEGATIVE : 0)
                .putShort(Math.max(0, value.scale()));
        while (count > 0) {
            out.putShort(groups[--count]);
        }
    }
}
