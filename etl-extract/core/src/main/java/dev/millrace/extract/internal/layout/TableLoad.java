package dev.millrace.extract.internal.layout;

import dev.millrace.data.Entity;
import dev.millrace.data.Origin;
import dev.millrace.extract.grid.GridRow;
import dev.millrace.spi.EmptyTable;
import dev.millrace.spi.Output;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Delivers the data rows of one table, and notes what is odd about them. */
final class TableLoad {
    private final Layout layout;
    private final Table table;
    private final Columns columns;
    private final Notes notes;
    private final RowMaker maker;
    private final Superscripts superscripts;
    private final Steps steps;
    private final TotalWatch totals;
    private final Notes.Counter shortRecords;
    private final Notes.Counter strays;
    private final Notes.Counter unlabelled;
    private final Predicate<GridRow> hasStrays;

    TableLoad(Layout layout, Table table, Fields fields, Entity resolved, RowMaker maker, Superscripts superscripts) {
        this.layout = layout;
        this.table = table;
        this.columns = table.columns();
        this.notes = table.notes();
        this.maker = maker;
        this.superscripts = superscripts;
        this.steps = new Steps(layout, columns, notes);
        this.totals = new TotalWatch(resolved.attributes().size(), maker.cellPositions());
        int width = columns.recordWidth();
        this.shortRecords =
                notes.warning("short record", amount -> "padded " + amount + " with nulls, to " + width + " fields.");
        this.strays =
                notes.warning("row", amount -> "passed over values in " + amount + ", in columns that have no name.");
        this.unlabelled = notes.warning(
                "row",
                amount -> "passed over values in " + amount
                        + ", in an unlabelled column of the cross-table. If its label is merged, set detectMergedCells.");
        this.hasStrays = fields.fromData() ? strayValues() : row -> false;
    }

    /** Delivers at most so many data rows, good or bad, and returns their count. */
    long deliver(long most, Output out) {
        superscripts.see(table.header());
        long taken = 0;
        for (GridRow row; taken < most && (row = table.body().next()) != null; taken++) {
            inspect(row);
            notes.fate(row, "data", "");
            if (columns.isShifted(row)) {
                out.reject(maker.shifted(row));
                continue;
            }
            for (int step = 0; step < columns.steps(); step++) {
                if (steps.gives(row, step)) {
                    totals.see(row, maker.deliver(row, step, superscripts, out));
                }
            }
        }
        if (taken < most && !table.body().endedAtFooter()) {
            totals.addWarningTo(notes, layout.cleaning());
        }
        if (taken < most) {
            announceEmpty(taken > 0, out);
        }
        return taken;
    }

    /** Each column of a cross-table has a total of its own, which may be blank if the column is. */
    private void announceEmpty(boolean hadData, Output out) {
        for (int step = 0; step < columns.steps(); step++) {
            if (maker.hasGiven(step)) {
                continue;
            }
            Map<String, @Nullable Object> stated =
                    maker.stated(step, table.body().endedAtFooter());
            if (hadData) {
                stated.values().removeIf(Objects::isNull);
            }
            if (!stated.isEmpty()) {
                out.emptyTable(
                        new EmptyTable(Origin.of(columns.properties().site().document()), stated));
            }
        }
    }

    private void inspect(GridRow row) {
        if (row.width() < columns.recordWidth() && !columns.isBlank(row)) {
            shortRecords.add(row);
        }
        if (hasStrays.test(row)) {
            strays.add(row);
        }
        for (int i = 0; i < columns.pivots().size(); i++) {
            int column = columns.pivots().get(i).unlabelledIn(row);
            if (column > 0) {
                unlabelled.add(row, column);
                return;
            }
        }
    }

    /** With no attributes the whole table is wanted, but a later file may fill a column that the first left empty. */
    private Predicate<GridRow> strayValues() {
        BitSet known = new BitSet();
        known.set(0);
        columns.slots().forEach(slot -> slot.span().columns().forEach(known::set));
        IntStream.rangeClosed(1, table.header().names().size())
                .filter(table.header()::isNamed)
                .forEach(known::set);
        return row -> {
            for (int column = known.nextClearBit(0); column <= row.width(); column = known.nextClearBit(column + 1)) {
                if (!layout.cleaning().isEmpty(row.value(column))
                        && !table.header().hidden().test(column)) {
                    return !columns.isShifted(row);
                }
            }
            return false;
        };
    }
}
