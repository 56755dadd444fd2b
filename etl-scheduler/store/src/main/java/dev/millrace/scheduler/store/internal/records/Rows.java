package dev.millrace.scheduler.store.internal.records;

import dev.millrace.data.Problem;
import dev.millrace.run.Count;
import dev.millrace.scheduler.store.internal.sql.Dialect;
import dev.millrace.scheduler.store.internal.sql.Sql;
import dev.millrace.scheduler.store.internal.sql.Table;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The columns of each kind of entry. {@link History} reads them in the same order. */
final class Rows {
    /** The counts of version 1, in the order of their columns. */
    static final List<Count> COUNTS = List.of(
            Count.READ,
            Count.FILTERED,
            Count.REJECTED,
            Count.MERGED,
            Count.ADDED,
            Count.INSERTED,
            Count.UPDATED,
            Count.UNCHANGED,
            Count.SUPERSEDED,
            Count.DELETED);

    static final Table<Placed<Entry.Line>> LINES = Rows.<Entry.Line>table("millrace_log_line")
            .instant("logged_at", row -> row.entry().at())
            .text("level", row -> row.entry().level())
            .text("text", row -> row.entry().text());

    static final Table<Placed<Entry.Counts>> LOADS = withCounts(Rows.<Entry.Counts>table("millrace_load")
            .text("pipeline", row -> row.entry().load().pipeline())
            .instant("started_at", row -> row.entry().load().startedAt())
            .instant("ended_at", row -> row.entry().load().endedAt())
            .text("failure", row -> row.entry().load().failure())
            .text("consumer", row -> row.entry().consumer()));

    static final Table<Placed<Entry.Document>> DOCUMENTS = Rows.<Entry.Document>table("millrace_document")
            .text("pipeline", row -> row.entry().pipeline())
            .text("name", row -> row.entry().name())
            .instant("recorded_at", row -> row.entry().at())
            .text("status", row -> row.entry().status())
            .text("reason", row -> row.entry().reason())
            .text("consumer", row -> row.entry().consumer())
            .number("rows_written", row -> row.entry().rows())
            .text("file_name", row -> fileName(row.entry().name()));

    static final Table<Placed<Entry.Fault>> PROBLEMS = Rows.<Entry.Fault>table("millrace_problem")
            .text("pipeline", row -> row.entry().record().pipeline())
            .text("rule", row -> row.entry().record().rule())
            .text("document", row -> problem(row).origin().document())
            .text("sheet", row -> problem(row).origin().sheet())
            .text("row_unit", row -> problem(row).origin().unit())
            .number("row_number", row -> problem(row).origin().row())
            .number("column_number", row -> problem(row).origin().column())
            .text("attribute", row -> problem(row).attribute())
            .text("value", row -> problem(row).value())
            .text("reason", row -> problem(row).reason());

    static final Table<Placed<Entry.Check>> CHECKS = Rows.<Entry.Check>table("millrace_check")
            .text("pipeline", row -> row.entry().record().pipeline())
            .text("rule", row -> row.entry().record().rule())
            .text("entity", row -> row.entry().record().entity())
            .text("severity", row -> row.entry().record().severity())
            .flag("passed", row -> row.entry().record().passed())
            .number("rows_checked", row -> row.entry().record().rows())
            .number("violations", row -> row.entry().record().violations());

    /** PostgreSQL refuses an index entry of more than about 2,700 bytes. */
    private static final int LONGEST_INDEXED = 500;

    record Placed<T>(long attempt, long position, T entry) {}

    private Rows() {}

    private static <T> Table<Placed<T>> table(String name) {
        return Table.<Placed<T>>named(name)
                .number("attempt_id", Placed::attempt)
                .number("position", Placed::position);
    }

    private static Table<Placed<Entry.Counts>> withCounts(Table<Placed<Entry.Counts>> start) {
        Table<Placed<Entry.Counts>> table = start;
        for (Count count : COUNTS) {
            table = table.number(
                    "rows_" + count.name().toLowerCase(Locale.ROOT),
                    row -> row.entry().rows().of(count));
        }
        return table;
    }

    private static Problem problem(Placed<Entry.Fault> row) {
        return row.entry().record().problem();
    }

    /** A document's name without its folders, by which it is looked up. */
    static String fileName(String name) {
        String own = name.substring(name.lastIndexOf('/') + 1);
        return own.substring(0, Math.min(own.length(), LONGEST_INDEXED));
    }

    static List<Sql> inserts(Dialect dialect, List<Placed<Entry>> rows) {
        return Stream.of(
                        insert(dialect, LINES, Entry.Line.class, rows),
                        insert(dialect, LOADS, Entry.Counts.class, rows),
                        insert(dialect, DOCUMENTS, Entry.Document.class, rows),
                        insert(dialect, PROBLEMS, Entry.Fault.class, rows),
                        insert(dialect, CHECKS, Entry.Check.class, rows))
                .flatMap(Optional::stream)
                .toList();
    }

    private static <T> Optional<Sql> insert(
            Dialect dialect, Table<Placed<T>> table, Class<T> kind, List<Placed<Entry>> rows) {
        List<Placed<T>> own = rows.stream()
                .filter(row -> kind.isInstance(row.entry()))
                .map(row -> new Placed<>(row.attempt(), row.position(), kind.cast(row.entry())))
                .toList();
        return own.isEmpty() ? Optional.empty() : Optional.of(table.insert(dialect, own));
    }
}
