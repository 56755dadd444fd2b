package dev.millrace.scheduler.console.internal.runs;

import dev.millrace.scheduler.store.history.DagOutline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Chooses as much of a DAG as can be read in a drawing: all of a small one, else the tasks nearest to one. */
final class Neighbourhood {
    private static final int MOST_TASKS = 60;
    private static final int MOST_EDGES = 240;

    private Neighbourhood() {}

    /** In the DAG's order. */
    static List<DagOutline.Node> of(List<DagOutline.Node> nodes, Optional<String> focus) {
        Map<String, List<String>> adjacent = new HashMap<>();
        for (DagOutline.Node node : nodes) {
            adjacent.computeIfAbsent(node.id(), id -> new ArrayList<>()).addAll(node.after());
            node.after()
                    .forEach(parent -> adjacent.computeIfAbsent(parent, id -> new ArrayList<>())
                            .add(node.id()));
        }
        Deque<String> open = new ArrayDeque<>();
        Deque<String> starts =
                new ArrayDeque<>(nodes.stream().map(DagOutline.Node::id).toList());
        focus.filter(adjacent::containsKey).ifPresent(starts::addFirst);
        Set<String> chosen = new HashSet<>();
        long edges = 0;
        while (chosen.size() < MOST_TASKS && edges < MOST_EDGES && !(open.isEmpty() && starts.isEmpty())) {
            String id = open.isEmpty() ? starts.remove() : open.remove();
            if (chosen.add(id)) {
                List<String> near = adjacent.getOrDefault(id, List.of());
                edges += near.stream().filter(chosen::contains).count();
                open.addAll(near);
            }
        }
        return nodes.stream().filter(node -> chosen.contains(node.id())).toList();
    }
}
