package dev.millrace.internal.records;

import dev.millrace.data.Entity;
import dev.millrace.data.Origin;
import dev.millrace.data.Row;
import dev.millrace.run.Context;

/**
 * Between rows of one entity and the objects that a lambda sees.
 *
 * @param <T> the objects' class
 */
public interface Binding<T> {
    Entity entity();

    /**
     * The object for a row of {@link #entity}.
     *
     * @throws Refusal if the user's class won't take the values
     */
    T read(Row row);

    /**
     * The row for an object.
     *
     * @throws Refusal if the user's code fails
     */
    Row write(T object, Origin origin);

    /** Whether a lambda can change nothing in an object that the row does not share. */
    default boolean isImmutable() {
        return false;
    }

    /** The binding of a record, a bean or {@link Row} itself, whose rows keep the given entity. */
    static <T> Binding<T> of(Class<T> type, Entity rows, Context context) {
        return type.equals(Row.class) ? new RowBinding<>(type, rows) : ClassBinding.of(type, rows, context);
    }
}
