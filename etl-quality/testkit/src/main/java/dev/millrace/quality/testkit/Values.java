package dev.millrace.quality.testkit;

import dev.millrace.data.Attribute;
import dev.millrace.data.DataType;
import dev.millrace.data.Entity;
import dev.millrace.data.Names;
import dev.millrace.data.Texts;
import dev.millrace.value.BadValueException;
import dev.millrace.value.Converter;
import dev.millrace.value.Spelling;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the kit types, compares and shows single values. */
final class Values {
    private static final Pattern NEEDS_QUOTES = Pattern.compile("^(null)?$|^\\h|\\h$|[|\"\\p{C}\\p{Z}&&[^ ]]");
    private static final Pattern PLAIN_NUMBER =
            Pattern.compile("-?(?:(?:0|[1-9]\\d*)(?:\\.\\d+)?(?:[eE][-+]?\\d+)?|Infinity)|NaN");
    private static final Pattern PAST_MIDNIGHT = Pattern.compile("\\d[T ][0:.]*[1-9]");
    private static final Pattern DATED = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    private Values() {}

    static List<@Nullable Object> each(int size, IntFunction<@Nullable Object> value) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            values.add(value.apply(i));
        }
        return values;
    }

    /** Java passes a lone null for varargs as no array at all. */
    static List<@Nullable Object> listed(@Nullable Object @Nullable [] values) {
        return values == null ? each(1, i -> null) : each(values.length, i -> values[i]);
    }

    static DataType typeOf(Object value) {
        return Arrays.stream(DataType.values())
                .filter(type -> type.javaType().isInstance(value))
                .findFirst()
                .orElseThrow();
    }

    static DataType commonType(List<List<@Nullable Object>> rows, int column) {
        List<DataType> types = rows.stream()
                .flatMap(row -> Stream.ofNullable(row.get(column)))
                .map(Values::typeOf)
                .distinct()
                .toList();
        return types.size() == 1 ? types.get(0) : DataType.UNCLASSIFIED;
    }

    static @Nullable Object convert(@Nullable Object value, Attribute attribute) {
        if (value == null || attribute.type().javaType().isInstance(value)) {
            return value;
        }
        try {
            // The converter may round to a scale, and a test's number must stay as it is written.
            return attribute.type() == DataType.DECIMAL
                    ? new BigDecimal(Texts.of(value))
                    : Objects.requireNonNullElse(
                            Converter.of(attribute, Entity.of("rows"), Spelling.TYPED)
                                    .convert(value),
                            value);
        } catch (BadValueException | NumberFormatException e) {
            throw new IllegalArgumentException(
                    "Column " + Names.quote(attribute.name()) + " is of type " + attribute.type() + ", and cannot hold "
                            + Names.quote(Texts.of(value)) + ".",
                    e);
        }
    }

    /** The value in a column's type, or as it is if that would hide a difference, as from "007" to 7. */
    static @Nullable Object convertIfSame(@Nullable Object value, Attribute attribute) {
        try {
            Object converted = convert(value, attribute);
            return value == null || converted == null || isSame(value, converted) ? converted : value;
        } catch (IllegalArgumentException e) {
            return value;
        }
    }

    private static boolean isSame(Object value, Object converted) {
        String text = Texts.of(value);
        if (!text.equals(text.strip())) {
            return text.equals(Texts.of(converted));
        } else if (converted instanceof Number) {
            return !(value instanceof String) || PLAIN_NUMBER.matcher(text).matches();
        } else if (converted instanceof LocalDate) {
            return !PAST_MIDNIGHT.matcher(text).find();
        }
        return !(converted instanceof LocalTime) || !DATED.matcher(text).find();
    }

    /** Equal for values of one class that say the same; a decimal's trailing zeros say nothing. */
    static List<Object> key(@Nullable Object value) {
        if (value == null) {
            return List.of();
        }
        return List.of(
                value.getClass(), Texts.of(value instanceof BigDecimal number ? number.stripTrailingZeros() : value));
    }

    /** As a cell of a text block. */
    static String show(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        String text = Texts.of(value);
        return NEEDS_QUOTES.matcher(text).find() ? TextLine.quote(text) : text;
    }

    static String showTyped(Object value) {
        DataType type = typeOf(value);
        return show(value) + " ("
                + (type == DataType.UNCLASSIFIED ? value.getClass().getSimpleName() : type) + ")";
    }
}
