package dev.millrace.internal.records;

import dev.millrace.data.Attribute;
import dev.millrace.data.DataType;
import dev.millrace.data.Entity;
import dev.millrace.data.Origin;
import dev.millrace.data.Row;
import dev.millrace.run.Context;
import dev.millrace.spi.Wanted;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds a record or a bean, whose members are the attributes. */
final class ClassBinding<T> implements Binding<T> {
    private final Class<T> type;
    private final Shape.Maker maker;
    private final Property[] properties;
    private final Entity entity;
    private final boolean immutable;

    private ClassBinding(Class<T> type, Shape.Maker maker, List<Property> properties, Entity entity) {
        this.type = type;
        this.maker = maker;
        this.properties = properties.toArray(Property[]::new);
        this.entity = entity;
        this.immutable = type.isRecord()
                && Arrays.stream(type.getRecordComponents())
                        .map(RecordComponent::getType)
                        .allMatch(member -> member.isPrimitive()
                                || member.isEnum()
                                || Arrays.stream(DataType.values())
                                        .anyMatch(plain -> plain.javaType().equals(member)));
    }

    /** What the incoming rows declare of an attribute, such as its length, carries over to the member of its name. */
    static <T> ClassBinding<T> of(Class<T> type, Entity rows, Context context) {
        Shape shape = Shape.of(type);
        List<Property> properties = shape.members().stream()
                .map(member -> Property.of(type, member, context))
                .toList();
        Wanted declared = new Wanted(List.of(), rows.attributes());
        List<Attribute> attributes = properties.stream()
                .map(property -> declared.typed(property.attribute()))
                .toList();
        return new ClassBinding<>(type, shape.maker(), properties, Entity.of(rows.name(), attributes));
    }

    @Override
    public Entity entity() {
        return entity;
    }

    @Override
    public boolean isImmutable() {
        return immutable;
    }

    @Override
    public T read(Row row) {
        @Nullable Object[] values = new Object[properties.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = properties[i].read(row.get(i));
        }
        try {
            return type.cast(maker.make(values));
        } catch (Throwable e) {
            throw Refusal.of(e);
        }
    }

    @Override
    public Row write(T object, Origin origin) {
        @Nullable Object[] values = new Object[properties.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = properties[i].write(object);
        }
        return Row.of(entity, origin, values);
    }
}
