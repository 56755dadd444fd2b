package dev.millrace.extract.internal.layout;

import dev.millrace.extract.grid.GridRow;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A link in the chain that pulls rows from a sheet. */
@FunctionalInterface
interface RowStage {
    /** The next row, or null at the end. */
    @Nullable
    GridRow next();

    /** These rows but for some, which are counted. */
    default RowStage without(Predicate<GridRow> unwanted, Notes.Counter leftOut) {
        return new Sieve(this, List.of(new Sieve.Mesh(unwanted, leftOut)));
    }

    /** These rows but for those that a rule picks, which are counted. */
    default RowStage without(List<RowRule> rules, Notes.Counter leftOut) {
        RowStage rest = this;
        for (RowRule rule : rules) {
            rest = rest.without(rule.picks(), leftOut.because(rule.description()));
        }
        return rest;
    }

    /** These rows, each shown to a visitor first. */
    default RowStage showing(Consumer<GridRow> visitor) {
        return () -> {
            GridRow row = next();
            if (row != null) {
                visitor.accept(row);
            }
            return row;
        };
    }
}
