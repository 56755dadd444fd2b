package dev.millrace.extract.internal.layout;

import dev.millrace.extract.grid.GridRow;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Leaves rows out by tests in turn. One loop serves them all, since a chain of stages is slow to compile. */
final class Sieve implements RowStage {
    private final RowStage rows;
    private final Mesh[] meshes;

    record Mesh(Predicate<GridRow> unwanted, Notes.Counter leftOut) {}

    Sieve(RowStage rows, List<Mesh> meshes) {
        this.rows = rows;
        this.meshes = meshes.toArray(Mesh[]::new);
    }

    @Override
    public @Nullable GridRow next() {
        while (true) {
            GridRow row = rows.next();
            if (row == null || passes(row)) {
                return row;
            }
        }
    }

    private boolean passes(GridRow row) {
        for (Mesh mesh : meshes) {
            if (mesh.unwanted.test(row)) {
                mesh.leftOut.add(row);
                return false;
            }
        }
        return true;
    }

    @Override
    public RowStage without(Predicate<GridRow> unwanted, Notes.Counter leftOut) {
        return new Sieve(
                rows,
                Stream.concat(Stream.of(meshes), Stream.of(new Mesh(unwanted, leftOut)))
                        .toList());
    }
}
