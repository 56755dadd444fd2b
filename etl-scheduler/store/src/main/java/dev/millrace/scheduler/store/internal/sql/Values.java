package dev.millrace.scheduler.store.internal.sql;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes values fit to be stored, so that none can fail a transaction again and again. */
public final class Values {
    private static final Instant FIRST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LAST = Instant.parse("9999-12-31T23:59:59.999999Z");
    private static final DateTimeFormatter SORTABLE = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private Values() {}

    /** With the replacement character for NUL and for half a surrogate pair. */
    public static String text(String text) {
        return mended(text, unit -> "\uFFFD");
    }

    /** With escapes for them, which mean the same. */
    public static String json(String json) {
        return mended(json, unit -> String.format(Locale.ROOT, "\\u%04x", unit));
    }

    private static String mended(String text, Function<Integer, String> replacement) {
        StringBuilder mended = null;
        int copied = 0;
        int at = 0;
        while (at < text.length()) {
            int point = text.codePointAt(at);
            if (point == 0 || (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)) {
                mended = mended == null ? new StringBuilder() : mended;
                mended.append(text, copied, at).append(replacement.apply(point));
                copied = at + 1;
            }
            at += Character.charCount(point);
        }
        return mended == null
                ? text
                : mended.append(text, copied, text.length()).toString();
    }

    /** What is stored for an argument: null, or a text, number, flag, instant or array. */
    static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof Optional<?> optional) {
            return plain(optional.orElse(null));
        } else if (value instanceof OptionalLong optional) {
            return optional.isPresent() ? Long.valueOf(optional.getAsLong()) : null;
        } else if (value instanceof String text) {
            return text(text);
        } else if (value instanceof Enum<?> constant) {
            return constant.name().toLowerCase(Locale.ROOT);
        } else if (value instanceof Instant at) {
            return at.isBefore(FIRST) ? FIRST : at.isAfter(LAST) ? LAST : at.truncatedTo(ChronoUnit.MICROS);
        }
        return value;
    }

    /** An argument as an element of an array's literal on PostgreSQL. */
    static String element(@Nullable Object argument) {
        Object value = plain(argument);
        if (value instanceof String text) {
            return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
        }
        return value == null ? "NULL" : value instanceof Instant at ? sortable(at) : value.toString();
    }

    static String sortable(Instant at) {
        return SORTABLE.format(at);
    }
}
