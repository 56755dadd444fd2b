package dev.millrace.scheduler.console.internal.runs;

import dev.millrace.scheduler.store.history.DagOutline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Lays a DAG out in columns from left to right. An edge that spans columns has a slot in each, so it passes between the
 * boxes. Sweeps back and forth then pull each slot level with its neighbours, which undoes most crossings.
 */
final class Layers {
    static final int BOX_HEIGHT = 46;

    private static final int GAP = 14;
    private static final int SWEEPS = 3;

    /** The place of a box, or of a passing edge. */
    static final class Slot {
        private final int column;
        private final int height;
        private final List<Slot> before = new ArrayList<>();
        private final List<Slot> after = new ArrayList<>();
        private double y;

        private Slot(int column, int height) {
            this.column = column;
            this.height = height;
        }

        int column() {
            return column;
        }

        int middle() {
            return (int) Math.round(y);
        }
    }

    private final List<List<Slot>> columns = new ArrayList<>();
    private final Map<String, Slot> boxes = new HashMap<>();
    private final List<List<Slot>> edges = new ArrayList<>();

    /** Of tasks that each come after those that they wait for. Edges from other tasks are left out. */
    Layers(List<DagOutline.Node> nodes) {
        for (DagOutline.Node node : nodes) {
            List<Slot> parents = node.after().stream()
                    .filter(boxes::containsKey)
                    .map(this::box)
                    .toList();
            Slot box = slot(
                    parents.stream().mapToInt(parent -> parent.column + 1).max().orElse(0), BOX_HEIGHT);
            boxes.put(node.id(), box);
            parents.forEach(parent -> connect(parent, box));
        }
        columns.forEach(column -> settle(column, slot -> slot.before));
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int i = columns.size() - 2; i >= 0; i--) {
                settle(columns.get(i), slot -> slot.after);
            }
            columns.forEach(column -> settle(column, slot -> slot.before));
        }
        double top =
                slots().mapToDouble(slot -> slot.y - slot.height / 2.0).min().orElse(0);
        slots().forEach(slot -> slot.y -= top);
    }

    Slot box(String task) {
        return Objects.requireNonNull(boxes.get(task));
    }

    /** Each from a box, through the columns between, to a box. */
    List<List<Slot>> edges() {
        return edges;
    }

    int columns() {
        return columns.size();
    }

    int height() {
        return slots().mapToInt(slot -> slot.middle() + slot.height / 2).max().orElse(0);
    }

    private Stream<Slot> slots() {
        return columns.stream().flatMap(List::stream);
    }

    private Slot slot(int column, int height) {
        if (column == columns.size()) {
            columns.add(new ArrayList<>());
        }
        Slot slot = new Slot(column, height);
        columns.get(column).add(slot);
        return slot;
    }

    private void connect(Slot from, Slot to) {
        List<Slot> way = new ArrayList<>(List.of(from));
        for (int column = from.column + 1; column <= to.column; column++) {
            Slot last = way.get(way.size() - 1);
            Slot next = column == to.column ? to : slot(column, 0);
            last.after.add(next);
            next.before.add(last);
            way.add(next);
        }
        edges.add(way);
    }

    /** Stacks a column in the order of its wishes, and shifts it so that it misses them evenly. */
    private static void settle(List<Slot> column, Function<Slot, List<Slot>> neighbours) {
        column.forEach(slot -> slot.y = neighbours.apply(slot).stream()
                .mapToDouble(other -> other.y)
                .average()
                .orElse(slot.y));
        column.sort(Comparator.comparingDouble(slot -> slot.y));
        double free = Double.NEGATIVE_INFINITY;
        double pushed = 0;
        for (Slot slot : column) {
            double y = Math.max(slot.y, free + slot.height / 2.0);
            pushed += y - slot.y;
            slot.y = y;
            free = y + slot.height / 2.0 + GAP;
        }
        double shift = pushed / column.size();
        column.forEach(slot -> slot.y -= shift);
    }
}
