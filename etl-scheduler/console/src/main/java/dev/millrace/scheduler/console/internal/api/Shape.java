package dev.millrace.scheduler.console.internal.api;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The members of a JSON object, in order. Each is always written. */
final class Shape<T> {
    private final Map<String, Object> schemas = new LinkedHashMap<>();
    private final Map<String, Object> named = new LinkedHashMap<>();
    private final Map<String, Function<T, @Nullable Object>> writers = new LinkedHashMap<>();

    <V> Shape<T> with(String name, Type<V> type, Function<T, ? extends V> value) {
        schemas.put(name, type.schema());
        named.putAll(type.named());
        writers.put(name, owner -> type.write(value.apply(owner)));
        return this;
    }

    Type<T> named(String name) {
        named.put(
                name, Json.object("type", "object", "required", List.copyOf(schemas.keySet()), "properties", schemas));
        return new Type<>(Json.object("$ref", "#/components/schemas/" + name), named, owner -> {
            Map<String, @Nullable Object> object = new LinkedHashMap<>();
            writers.forEach((member, writer) -> object.put(member, writer.apply(owner)));
            return object;
        });
    }
}
