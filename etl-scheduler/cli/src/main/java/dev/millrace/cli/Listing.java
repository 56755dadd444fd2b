package dev.millrace.cli;

import dev.millrace.data.Attribute;
import dev.millrace.data.DataType;
import dev.millrace.data.Entity;
import dev.millrace.data.Origin;
import dev.millrace.data.Row;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The columns in which records of one kind are printed. Each method adds one, and returns this listing. */
final class Listing<T> {
    private final List<Attribute> attributes = new ArrayList<>();
    private final List<Function<T, Optional<?>>> values = new ArrayList<>();

    Listing<T> column(String name, DataType type, Function<T, Optional<?>> value) {
        attributes.add(Attribute.of(name, type));
        values.add(value);
        return this;
    }

    Listing<T> text(String name, Function<T, Object> value) {
        return optionalText(name, value.andThen(Optional::of));
    }

    Listing<T> optionalText(String name, Function<T, Optional<?>> value) {
        return column(name, DataType.STRING, record -> value.apply(record).map(Object::toString));
    }

    Listing<T> number(String name, Function<T, Optional<? extends Number>> value) {
        return column(name, DataType.INT64, record -> value.apply(record).map(Number::longValue));
    }

    Listing<T> time(String name, Function<T, Optional<Instant>> value) {
        return optionalText(name, record -> value.apply(record).map(at -> at.truncatedTo(ChronoUnit.SECONDS)));
    }

    void print(Stream<T> records, FormatOption format, Millrace millrace) throws IOException {
        Entity entity = Entity.of("listing", attributes.toArray(Attribute[]::new));
        format.print(
                records.map(record -> Row.of(
                        entity,
                        Origin.of(entity.name()),
                        values.stream()
                                .map(value -> value.apply(record).orElse(null))
                                .toArray())),
                Long.MAX_VALUE,
                millrace);
    }
}
