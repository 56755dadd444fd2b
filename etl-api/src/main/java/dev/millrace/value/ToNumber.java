package dev.millrace.value;

import dev.millrace.data.Attribute;
import dev.millrace.data.AttributeAnnotations;
import dev.millrace.data.DataType;
import dev.millrace.data.ModelException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Into an integer, a decimal or a double. */
final class ToNumber implements Conversion {
    private static final int UNLIMITED = Integer.MAX_VALUE;
    private static final Set<String> NON_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    private final Attribute attribute;
    private final DataType type;
    private final NumberSpelling spelling;
    private final Convention convention;
    private final int precision;
    private final int scale;
    private final boolean readsNonFinite;
    private long rounded;

    ToNumber(Column column) {
        attribute = column.attribute();
        type = column.type();
        // A typed source has no other way to write these, while in a file they may well stand for a missing value.
        readsNonFinite = type == DataType.DOUBLE && column.spelling() == Spelling.TYPED;
        spelling = new NumberSpelling(column);
        convention = spelling.convention();
        precision = attribute.find(AttributeAnnotations.PRECISION).orElse(UNLIMITED);
        scale = attribute.find(AttributeAnnotations.SCALE).orElse(precision == UNLIMITED ? UNLIMITED : 0);
        if (type == DataType.DECIMAL && scale > precision) {
            throw new ModelException("scale: " + scale + " is more than the precision of " + precision);
        }
    }

    @Override
    public boolean wantsEvidence() {
        return !convention.isSettled();
    }

    @Override
    public void observe(String text) {
        convention.observe(spelling.read(text), text);
    }

    @Override
    public Object apply(Object value) {
        if (readsNonFinite && value instanceof String text && NON_FINITE.contains(text)) {
            return Double.valueOf(text);
        } else if (value instanceof String text) {
            boolean whole = type == DataType.INT64 || type == DataType.INTEGER;
            long plain = whole && !spelling.hasPattern() ? PlainNumbers.whole(text) : PlainNumbers.NOT_PLAIN;
            return plain != PlainNumbers.NOT_PLAIN ? whole(plain, text) : fit(read(text), text);
        } else if (type == DataType.DOUBLE && value instanceof Cell.Numeric cell) {
            return cell.value();
        } else if (type != DataType.DECIMAL && value instanceof Cell.Numeric cell && Stored.isWhole(cell.value())) {
            return whole((long) cell.value(), value);
        } else if (type == DataType.DOUBLE && (value instanceof Double || value instanceof Float)) {
            return Stored.value(value);
        } else if (type != DataType.DECIMAL && type.javaType().isInstance(value)) {
            return value;
        }
        BigDecimal number = Stored.decimal(value);
        if (number == null) {
            throw mismatch(value);
        }
        return fit(number, value);
    }

    @Override
    public Optional<String> warning() {
        return rounded == 0
                ? Optional.empty()
                : Optional.of(rounded + (rounded == 1 ? " value of " : " values of ") + attribute
                        + " lost digits when rounded to the scale of " + scale + ".");
    }

    private BigDecimal read(String text) {
        Readings<BigDecimal> readings = spelling.read(text);
        if (readings.isNone()) {
            throw mismatch(text);
        } else if (!convention.isSettled() && readings.isAmbiguous() && spelling.leansToPoint(readings)) {
            convention.assumeFirst(text);
            return Objects.requireNonNull(readings.first());
        }
        return convention.choose(readings, text);
    }

    private Object fit(BigDecimal number, Object raw) {
        if (Stored.isVast(number)) {
            throw BadValueException.of(
                    raw, "is past the limit of " + Stored.MOST_DIGITS + " digits on either side of the point");
        } else if (type == DataType.DECIMAL) {
            return decimal(number, raw);
        } else if (type == DataType.DOUBLE) {
            double near = number.doubleValue();
            if (Double.isInfinite(near) || (near == 0 && number.signum() != 0)) {
                throw outOfRange(raw);
            }
            return near;
        } else if (number.scale() > 0 && number.stripTrailingZeros().scale() > 0) {
            throw mismatch(raw);
        }
        try {
            return whole(number.longValueExact(), raw);
        } catch (ArithmeticException e) {
            throw outOfRange(raw);
        }
    }

    private Object whole(long number, Object raw) {
        if (type == DataType.INT64) {
            return number;
        } else if (number != (int) number) {
            throw outOfRange(raw);
        }
        return (int) number;
    }

    private BigDecimal decimal(BigDecimal number, Object raw) {
        boolean tooFine = number.scale() > scale;
        BigDecimal fitted = tooFine ? number.setScale(scale, RoundingMode.HALF_UP) : number;
        if (precision != UNLIMITED && fitted.signum() != 0 && fitted.precision() - fitted.scale() > precision - scale) {
            throw BadValueException.of(
                    raw, "is too large for a decimal of precision " + precision + " and scale " + scale);
        }
        if (tooFine && fitted.compareTo(number) != 0) {
            rounded++;
        }
        return fitted.scale() < 0 ? fitted.setScale(0) : fitted;
    }

    private BadValueException mismatch(Object raw) {
        return BadValueException.of(raw, "is not " + noun() + (spelling.hasPattern() ? " in its pattern" : ""));
    }

    private BadValueException outOfRange(Object raw) {
        return BadValueException.of(raw, "is beyond the range of " + (type == DataType.INT64 ? "an int64" : noun()));
    }

    private String noun() {
        return type == DataType.DECIMAL ? "a decimal" : type == DataType.DOUBLE ? "a double" : "an integer";
    }
}
