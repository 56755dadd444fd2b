package dev.millrace.scheduler.console.internal.api;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a value is written, and the schema that says so. One declaration gives both, so they cannot differ.
 *
 * @param named the schemas that this one refers to
 */
record Type<T>(Map<String, Object> schema, Map<String, Object> named, Function<T, @Nullable Object> writer) {
    static final Type<String> TEXT = of(text -> text, "type", "string");
    static final Type<Number> WHOLE = of(number -> number, "type", "integer", "format", "int64");
    static final Type<Boolean> FLAG = of(flag -> flag, "type", "boolean");
    static final Type<Instant> TIME = of(Instant::toString, "type", "string", "format", "date-time");

    static <T> Type<T> of(Function<T, @Nullable Object> writer, Object... schema) {
        return new Type<>(Json.object(schema), Map.of(), writer);
    }

    static <E extends Enum<E>> Type<E> oneOf(Class<E> constants) {
        List<String> words =
                Stream.of(constants.getEnumConstants()).map(Json::word).toList();
        return of(Json::word, "type", "string", "enum", words);
    }

    @Nullable
    Object write(T value) {
        return writer.apply(value);
    }

    Type<Optional<? extends T>> orNull() {
        return new Type<>(
                Json.object("anyOf", List.of(schema, Map.of("type", "null"))),
                named,
                value -> value.isPresent() ? write(value.get()) : null);
    }

    Type<List<T>> list() {
        return new Type<>(Json.object("type", "array", "items", schema), named, items -> {
            List<@Nullable Object> written = new ArrayList<>();
            items.forEach(item -> written.add(write(item)));
            return written;
        });
    }

    /** A list is answered inside an object, which can gain members. */
    Type<List<T>> listed(String name) {
        return new Shape<List<T>>().with("items", list(), items -> items).named(name);
    }
}
