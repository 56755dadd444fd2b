package dev.millrace.internal.records;

import dev.millrace.data.Row;
import dev.millrace.spi.Run;
import org.jspecify.annotations.Nullable;

/** The record that a step of this run has just turned into a row, so that the next step need not make it again. */
final class LastRecord implements AutoCloseable {
    private record Pair(Row row, Object record) {}

    /** Parts that load in parallel may overwrite each other's, which only costs them the saving. */
    private @Nullable Pair last;

    static LastRecord of(Run run) {
        return run.shared(LastRecord.class, LastRecord.class, LastRecord::new);
    }

    <T> void remember(Row row, T object, Binding<T> binding) {
        if (binding.isImmutable()) {
            last = new Pair(row, object);
        }
    }

    @SuppressWarnings("ReferenceEquality") // a step in between may have made an equal row of other types
    <T> T read(Row row, Class<T> type, Binding<T> binding) {
        Pair known = last;
        return known != null && known.row == row && type.isInstance(known.record)
                ? type.cast(known.record)
                : binding.read(row);
    }

    @Override
    public void close() {
        last = null;
    }
}
