package dev.millrace.scheduler.file;

import dev.millrace.data.ModelException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Collects what is wrong with a file, to tell it all at once and from top to bottom. */
final class Faults {
    private final String source;
    private final List<Placed> all = new ArrayList<>();

    private record Placed(int line, int column, String text) {}

    Faults(String source) {
        this.source = source;
    }

    /**
     * Notes a fault, and gives its message.
     *
     * @param owner such as {@code task "load"}; empty for the DAG
     */
    String add(int line, int column, String owner, String text) {
        String placed =
                source + " line " + line + ", column " + column + (owner.isEmpty() ? "" : ", " + owner) + ": " + text;
        all.add(new Placed(line, column, placed));
        return placed;
    }

    int count() {
        return all.size();
    }

    ModelException failure() {
        return new ModelException(all.stream()
                .sorted(Comparator.comparingInt(Placed::line).thenComparingInt(Placed::column))
                .map(Placed::text)
                .distinct()
                .toList());
    }
}
