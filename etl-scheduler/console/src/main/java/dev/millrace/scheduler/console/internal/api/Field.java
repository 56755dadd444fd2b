package dev.millrace.scheduler.console.internal.api;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A member of a request's body, or a parameter of its query.
 *
 * @param expected what it must be, for the message
 * @param reader gives nothing for a value that is not that
 */
record Field<T>(
        String name,
        String description,
        boolean isRequired,
        Map<String, Object> schema,
        String expected,
        Function<Object, Optional<T>> reader) {
    static Field<String> text(String name, String description) {
        return new Field<>(name, description, false, Type.TEXT.schema(), "text", value -> as(String.class, value));
    }

    static Field<Boolean> flag(String name, String description) {
        return new Field<>(
                name, description, false, Type.FLAG.schema(), "true or false", value -> as(Boolean.class, value));
    }

    static Field<Long> whole(String name, String description, long least, long most) {
        return new Field<>(
                name,
                description,
                false,
                Json.object("type", "integer", "format", "int64", "minimum", least, "maximum", most),
                "a whole number from " + least + (most == Long.MAX_VALUE ? "" : " to " + most),
                value -> Optional.of(value.toString())
                        .filter(text -> text.matches("\\d{1,18}"))
                        .map(Long::valueOf)
                        .filter(number -> number >= least && number <= most));
    }

    static Field<Instant> time(String name, String description) {
        return new Field<>(name, description, false, Type.TIME.schema(), "a time like 2026-01-31T06:00:00Z", value -> {
            try {
                return as(String.class, value)
                        .filter(text -> text.matches("\\d{4}-.*"))
                        .map(text -> OffsetDateTime.parse(text).toInstant());
            } catch (DateTimeException e) {
                return Optional.empty();
            }
        });
    }

    static Field<Map<String, Object>> object(String name, String description) {
        return new Field<>(
                name,
                description,
                false,
                Json.object("type", "object"),
                "an object",
                value -> value instanceof Map<?, ?> members ? Optional.of(Json.members(members)) : Optional.empty());
    }

    static <E extends Enum<E>> Field<List<E>> someOf(String name, String description, Class<E> constants) {
        Map<Object, E> byWord = new LinkedHashMap<>();
        Stream.of(constants.getEnumConstants()).forEach(constant -> byWord.put(Json.word(constant), constant));
        return new Field<>(
                name,
                description,
                false,
                Type.oneOf(constants).list().schema(),
                "a list of " + byWord.keySet(),
                value -> value instanceof List<?> words && byWord.keySet().containsAll(words)
                        ? Optional.of(words.stream()
                                .map(word -> Objects.requireNonNull(byWord.get(word)))
                                .toList())
                        : Optional.empty());
    }

    private static <T> Optional<T> as(Class<T> type, Object value) {
        return Optional.of(value).filter(type::isInstance).map(type::cast);
    }

    Field<T> required() {
        return new Field<>(name, description, true, schema, expected, reader);
    }

    boolean isList() {
        return "array".equals(schema.get("type"));
    }
}
