package dev.millrace.scheduler.internal.state;

import dev.millrace.scheduler.store.history.DagOutline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which tasks wait for which. */
public final class Graph {
    private final Map<String, List<String>> children = new HashMap<>();

    public Graph(DagOutline outline) {
        for (DagOutline.Node node : outline.tasks()) {
            node.after()
                    .forEach(parent -> children.computeIfAbsent(parent, id -> new ArrayList<>())
                            .add(node.id()));
        }
    }

    /** The tasks directly after one. */
    public List<String> childrenOf(String task) {
        return children.getOrDefault(task, List.of());
    }

    /** Some tasks, and all that come after them. */
    public Set<String> withDescendants(Collection<String> tasks) {
        Set<String> reached = new LinkedHashSet<>(tasks);
        Deque<String> open = new ArrayDeque<>(reached);
        while (!open.isEmpty()) {
            childrenOf(open.remove()).stream().filter(reached::add).forEach(open::add);
        }
        return reached;
    }
}
