package dev.millrace.scheduler.console.internal.runs;

import dev.millrace.scheduler.store.history.DagOutline;
import dev.millrace.scheduler.store.history.TaskState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A DAG as boxes and SVG paths, in pixels.
 *
 * @param total how many tasks the DAG has, drawn or not
 */
record Diagram(List<Box> boxes, List<String> edges, int boxWidth, int width, int height, int total) {
    private static final int MOST_LETTERS = 28;
    private static final int FEWEST_LETTERS = 13;
    private static final int LETTER_WIDTH = 8;
    private static final int PADDING = 24;
    private static final int GUTTER = 56;

    /**
     * A task.
     *
     * @param caption its state in a run, and otherwise its type
     */
    record Box(String task, String label, String state, String caption, String link, int x, int y) {}

    static Diagram of(
            DagOutline dag, Optional<String> focus, Map<String, TaskState> states, UnaryOperator<String> link) {
        List<DagOutline.Node> nodes = Neighbourhood.of(dag.tasks(), focus);
        Layers layers = new Layers(nodes);
        int letters = Math.max(
                FEWEST_LETTERS,
                Math.min(
                        MOST_LETTERS,
                        nodes.stream()
                                .mapToInt(node -> node.id().length())
                                .max()
                                .orElse(0)));
        int boxWidth = letters * LETTER_WIDTH + PADDING;
        List<Box> boxes = new ArrayList<>();
        for (DagOutline.Node node : nodes) {
            Layers.Slot slot = layers.box(node.id());
            Optional<String> state = Optional.ofNullable(states.get(node.id())).map(TaskState::toString);
            boxes.add(new Box(
                    node.id(),
                    label(node.id()),
                    state.orElse("none"),
                    state.orElse(Display.cut(node.type(), letters)),
                    link.apply(node.id()),
                    slot.column() * (boxWidth + GUTTER),
                    slot.middle() - Layers.BOX_HEIGHT / 2));
        }
        return new Diagram(
                boxes,
                layers.edges().stream().map(way -> path(way, boxWidth)).toList(),
                boxWidth,
                Math.max(0, layers.columns() * (boxWidth + GUTTER) - GUTTER),
                layers.height(),
                dag.tasks().size());
    }

    /** The end of a long id, since the tasks of a group differ there. */
    private static String label(String id) {
        return id.codePointCount(0, id.length()) <= MOST_LETTERS
                ? id
                : "…" + id.substring(id.offsetByCodePoints(id.length(), 1 - MOST_LETTERS));
    }

    private static String path(List<Layers.Slot> way, int boxWidth) {
        StringBuilder path = new StringBuilder();
        for (int i = 1; i < way.size(); i++) {
            int end = way.get(i).column() * (boxWidth + GUTTER);
            int bend = end - GUTTER / 2;
            int from = way.get(i - 1).middle();
            int to = way.get(i).middle();
            path.append(String.format(
                    Locale.ROOT,
                    "%s%d %dC%d %d %d %d %d %dh6",
                    i == 1 ? "M" : "L",
                    end - GUTTER,
                    from,
                    bend,
                    from,
                    bend,
                    to,
                    end - 7,
                    to));
        }
        return path.toString();
    }
}
