package dev.millrace.scheduler.store.internal.sql;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One statement with its arguments. An argument is null, a text, a number, a flag, an instant, a constant of an enum,
 * a {@code byte[]}, a {@code long[]} for {@link Dialect#isAmong}, or an optional one of those.
 *
 * @param executions the arguments of each; several only on SQLite
 * @param reader is given each row of the result
 */
public record Sql(
        String text,
        List<List<@Nullable Object>> executions,
        @Nullable RowTaker reader) {
    public interface RowTaker {
        void take(Fields row) throws SQLException;
    }

    public static Sql of(String text, @Nullable Object... arguments) {
        List<@Nullable Object> all = new ArrayList<>();
        for (Object argument : arguments) {
            all.add(argument);
        }
        return new Sql(text, List.of(all), null);
    }

    public Sql each(RowTaker taker) {
        return new Sql(text, executions, taker);
    }

    public <T> Sql into(Collection<T> rows, Fields.Reader<T> mapping) {
        return each(row -> rows.add(mapping.read(row)));
    }
}
