package dev.millrace.scheduler.store.internal.sql;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns in which records of one type are stored, and the statement that writes many at once. */
public final class Table<T> {
    public enum Type {
        TEXT,
        BIGINT,
        BOOLEAN,
        TIMESTAMPTZ
    }

    public interface Getter<T> {
        @Nullable
        Object of(T record);
    }

    private record Column<T>(String name, Type type, Getter<T> getter) {}

    private final String name;
    private final List<Column<T>> columns;

    private Table(String name, List<Column<T>> columns) {
        this.name = name;
        this.columns = columns;
    }

    public static <T> Table<T> named(String name) {
        return new Table<>(name, List.of());
    }

    public Table<T> text(String column, Getter<T> getter) {
        return with(column, Type.TEXT, getter);
    }

    public Table<T> number(String column, Getter<T> getter) {
        return with(column, Type.BIGINT, getter);
    }

    public Table<T> flag(String column, Getter<T> getter) {
        return with(column, Type.BOOLEAN, getter);
    }

    public Table<T> instant(String column, Getter<T> getter) {
        return with(column, Type.TIMESTAMPTZ, getter);
    }

    private Table<T> with(String column, Type type, Getter<T> getter) {
        List<Column<T>> more = new ArrayList<>(columns);
        more.add(new Column<>(column, type, getter));
        return new Table<>(name, List.copyOf(more));
    }

    /** The columns' names, with commas. */
    public String columns() {
        return columns.stream().map(Column::name).collect(Collectors.joining(", "));
    }

    /** A query of all columns, to which a condition can be added. */
    public String select() {
        return "select " + columns() + " from " + name;
    }

    public Sql insert(Dialect dialect, Collection<T> records) {
        return bind(dialect, insertText(dialect), records);
    }

    /** Adds or replaces by a key of the first so many columns, which no two of the records share. */
    public Sql upsert(Dialect dialect, Collection<T> records, int keyColumns) {
        return bind(dialect, upsertText(dialect, keyColumns), records);
    }

    public String insertText(Dialect dialect) {
        String rows = dialect == Dialect.POSTGRESQL
                ? "select * from " + unnest()
                : "values (" + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")";
        return "insert into " + name + " (" + columns() + ") " + rows;
    }

    public String upsertText(Dialect dialect, int keyColumns) {
        return insertText(dialect)
                + columns.stream()
                        .limit(keyColumns)
                        .map(Column::name)
                        .collect(Collectors.joining(", ", " on conflict (", ")"))
                + columns.stream()
                        .skip(keyColumns)
                        .map(column -> column.name + " = excluded." + column.name)
                        .collect(Collectors.joining(", ", " do update set ", ""));
    }

    /** On PostgreSQL, the records as a table in a {@code from} clause. */
    public String unnest() {
        return columns.stream()
                .map(column -> "?::text::" + column.type.name().toLowerCase(Locale.ROOT) + "[]")
                .collect(Collectors.joining(", ", "unnest(", ")"));
    }

    /** A statement with a parameter for each column: an array on PostgreSQL, and a batch on SQLite. */
    public Sql bind(Dialect dialect, String text, Collection<T> records) {
        List<List<@Nullable Object>> executions = new ArrayList<>();
        if (dialect == Dialect.POSTGRESQL) {
            List<@Nullable Object> arrays = new ArrayList<>();
            columns.forEach(column -> arrays.add(array(column, records)));
            executions.add(arrays);
        } else {
            for (T record : records) {
                List<@Nullable Object> values = new ArrayList<>();
                columns.forEach(column -> values.add(column.getter.of(record)));
                executions.add(values);
            }
        }
        return new Sql(text, executions, null);
    }

    /** An array's literal. Neighbours often have the same value, such as the time of their turn, which is spelled once. */
    private String array(Column<T> column, Collection<T> records) {
        StringBuilder array = new StringBuilder("{");
        Object last = null;
        String element = "NULL";
        for (T record : records) {
            Object value = column.getter.of(record);
            if (!Objects.equals(value, last)) {
                last = value;
                element = Values.element(value);
            }
            array.append(array.length() == 1 ? "" : ",").append(element);
        }
        return array.append('}').toString();
    }
}
