package dev.millrace.quality.testkit;

import dev.millrace.data.DataType;
import dev.millrace.data.Entity;
import dev.millrace.data.Names;
import dev.millrace.data.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows as assertions see them.
 *
 * @param names empty if nothing has told them, as when there was no part to read
 * @param stored whether a JDBC driver chose the values' classes, so that they prove nothing
 */
record Tabular(List<String> names, List<List<@Nullable Object>> rows, boolean stored) {
    static Tabular of(List<String> names, List<Row> rows) {
        return new Tabular(names, rows.stream().map(Row::values).toList(), false);
    }

    Tabular select(List<String> columns) {
        if (names.isEmpty()) {
            return new Tabular(columns, rows, stored);
        }
        for (String column : columns) {
            if (!names.contains(column)) {
                throw new AssertionError(
                        "There is no column " + Names.quote(column) + ". There are " + Names.list(names) + ".");
            }
        }
        return new Tabular(
                columns,
                rows.stream()
                        .map(row -> Values.each(columns.size(), i -> row.get(names.indexOf(columns.get(i)))))
                        .toList(),
                stored);
    }

    /** With each value in its column's type, where that loses nothing. */
    Tabular typedAs(Entity entity) {
        return new Tabular(
                names,
                rows.stream()
                        .map(row -> Values.each(
                                row.size(),
                                i -> Values.convertIfSame(
                                        row.get(i), entity.attributes().get(i))))
                        .toList(),
                false);
    }

    /** As a text block that {@link TestKit#rows} reads. */
    String text() {
        List<List<String>> lines = new ArrayList<>();
        lines.add(IntStream.range(0, names.size())
                .mapToObj(i -> {
                    DataType type = Values.commonType(rows, i);
                    return Values.show(names.get(i)
                            + (type == DataType.STRING || type == DataType.UNCLASSIFIED ? "" : ":" + type));
                })
                .toList());
        rows.forEach(row -> lines.add(row.stream().map(Values::show).toList()));
        return TextLine.align(lines);
    }
}
