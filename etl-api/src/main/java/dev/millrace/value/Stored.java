package dev.millrace.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Raw values as they were stored, but in the classes that rows hold. */
final class Stored {
    /** The most digits on either side of a number's point. It keeps 1E999999999 from ever being written out. */
    static final int MOST_DIGITS = 1000;

    private static final double EXACT_WHOLE = 0x1p53;
    private static final int EXACT_POWERS = 22;
    private static final MathContext AS_SHOWN = new MathContext(15, RoundingMode.HALF_UP);

    private Stored() {}

    static Object value(Object raw) {
        if (raw instanceof Cell.Numeric cell) {
            return number(cell.value());
        } else if (raw instanceof Cell.Dated cell) {
            LocalDateTime value = cell.value();
            if (cell.serial() >= 0 && cell.serial() < 1) {
                return value.toLocalTime();
            }
            return value.toLocalTime().equals(LocalTime.MIDNIGHT) ? value.toLocalDate() : value;
        } else if (raw instanceof Short || raw instanceof Byte) {
            return ((Number) raw).intValue();
        } else if (raw instanceof Float number) {
            // Widening would turn 0.1 into 0.10000000149011612.
            return Double.valueOf(number.toString());
        } else if (raw instanceof BigInteger number) {
            return new BigDecimal(number);
        } else if (raw instanceof Instant instant) {
            return instant.atOffset(ZoneOffset.UTC);
        }
        return raw;
    }

    /** The decimal that a raw number stands for; null for anything else, and for NaN and the infinities. */
    static @Nullable BigDecimal decimal(Object raw) {
        Object value = value(raw);
        if (value instanceof BigDecimal number) {
            return number;
        } else if (value instanceof Long || value instanceof Integer) {
            return BigDecimal.valueOf(((Number) value).longValue());
        } else if (value instanceof Double number && Double.isFinite(number)) {
            return BigDecimal.valueOf(number).stripTrailingZeros();
        }
        return null;
    }

    static boolean isVast(BigDecimal number) {
        return number.scale() > MOST_DIGITS || (long) number.precision() - number.scale() > MOST_DIGITS;
    }

    static boolean isWhole(double value) {
        return value == Math.rint(value) && Math.abs(value) <= EXACT_WHOLE;
    }

    private static Object number(double value) {
        if (!Double.isFinite(value)) {
            return value;
        } else if (isWhole(value)) {
            return (long) value;
        }
        // Most cells hold a few decimals. Up to 15 digits, one that gives this double back is the one that is shown.
        double power = 1;
        for (int scale = 1; scale <= 6 && Math.abs(value) < 1e9; scale++) {
            power *= 10;
            long digits = Math.round(value * power);
            if (digits / power == value) {
                return BigDecimal.valueOf(digits, scale);
            }
        }
        return shown(value);
    }

    /** Rounded to 15 digits: in binary where the error of that cannot reach a half, and else by way of its text. */
    private static BigDecimal shown(double value) {
        double size = Math.abs(value);
        double power = 1;
        int scale = 0;
        for (; size * power < 1e14 && scale < EXACT_POWERS; scale++) {
            power *= 10;
        }
        double scaled = size * power;
        long digits = Math.round(scaled);
        double error = Math.ulp(size) * power + Math.ulp(scaled);
        if (scaled > 1e14 + 1 && scaled < 1e15 - 1 && Math.abs(scaled - (double) digits) + error < 0.5) {
            for (; scale > 0 && digits % 10 == 0; scale--) {
                digits /= 10;
            }
            return BigDecimal.valueOf(value < 0 ? -digits : digits, scale);
        }
        BigDecimal shown = BigDecimal.valueOf(value).round(AS_SHOWN).stripTrailingZeros();
        return shown.scale() < 0 ? shown.setScale(0) : shown;
    }
}
