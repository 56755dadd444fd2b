package dev.millrace.data;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values by position under a shared {@link Entity}, and where they came from. Immutable. */
public final class Row {
    private final Entity entity;
    private final @Nullable Object[] values;
    private final Origin origin;

    private Row(Entity entity, Origin origin, @Nullable Object[] values) {
        if (values.length != entity.attributes().size()) {
            throw new IllegalArgumentException(entity + " has "
                    + entity.attributes().size() + " attributes, but the row has " + values.length + " values");
        }
        this.entity = entity;
        this.values = values;
        this.origin = origin;
    }

    /**
     * A row that takes the array over, so the caller must not change it afterwards. Each value is null or of its
     * attribute's {@linkplain DataType#javaType class}.
     */
    public static Row of(Entity entity, Origin origin, @Nullable Object... values) {
        return new Row(entity, origin, values);
    }

    public Entity entity() {
        return entity;
    }

    public Origin origin() {
        return origin;
    }

    public int size() {
        return values.length;
    }

    /** The value at a position, from 0. */
    public @Nullable Object get(int position) {
        return values[position];
    }

    /**
     * An attribute's value.
     *
     * @throws ModelException if there is no such attribute
     */
    public @Nullable Object get(String attribute) {
        return values[entity.position(attribute)];
    }

    /**
     * An attribute's value as the class of its type.
     *
     * @throws ModelException if there is no such attribute, or the value is of another class
     */
    public <T> @Nullable T get(String attribute, Class<T> type) {
        Object value = get(attribute);
        if (value != null && !type.isInstance(value)) {
            throw new ModelException("Attribute " + Names.quote(attribute) + " holds a "
                    + value.getClass().getSimpleName() + ", not a " + type.getSimpleName() + ".");
        }
        return type.cast(value);
    }

    /**
     * A copy with one value changed.
     *
     * @throws ModelException if there is no such attribute, or the value is not of its type
     */
    public Row with(String attribute, @Nullable Object value) {
        int position = entity.position(attribute);
        DataType type = entity.attributes().get(position).type();
        if (value != null && !type.javaType().isInstance(value)) {
            throw new ModelException("Attribute " + Names.quote(attribute) + " is of type " + type + " and takes a "
                    + type.javaType().getSimpleName() + ", not a "
                    + value.getClass().getSimpleName() + ".");
        }
        @Nullable Object[] changed = values.clone();
        changed[position] = value;
        return new Row(entity, origin, changed);
    }

    /** The same values and origin under another entity, whose attributes have the same types in the same order. */
    public Row under(Entity other) {
        return new Row(other, origin, values);
    }

    /** The values in the attributes' order, with nulls. */
    public List<@Nullable Object> values() {
        return Collections.unmodifiableList(Arrays.asList(values));
    }

    /** The values by name, in the attributes' order, with nulls. */
    public Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < values.length; i++) {
            map.put(entity.attributes().get(i).name(), values[i]);
        }
        return Collections.unmodifiableMap(map);
    }

    /** Rows are equal when their names and values are, wherever they came from. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row that
                && Arrays.deepEquals(values, that.values)
                && entity.names().equals(that.entity.names());
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(values);
    }

    @Override
    public String toString() {
        return toMap().toString();
    }
}
