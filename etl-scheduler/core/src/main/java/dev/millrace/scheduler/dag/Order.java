package dev.millrace.scheduler.dag;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The tasks, each after those that it waits for and otherwise as they were added.
 *
 * @param cycles each in the order of running, and ending with the task that it starts with
 */
record Order(List<String> tasks, List<List<String>> cycles) {
    private static final int MOST_CYCLES = 10;

    /** Walks with a stack of its own, since a long chain would overflow the thread's. */
    static Order of(Graph graph) {
        Set<String> done = new LinkedHashSet<>();
        List<List<String>> cycles = new ArrayList<>();
        List<String> path = new ArrayList<>();
        Map<String, Iterator<String>> open = new HashMap<>();
        for (String start : graph.tasks()) {
            path.add(start);
            while (!path.isEmpty()) {
                String task = path.get(path.size() - 1);
                Iterator<String> upstream =
                        open.computeIfAbsent(task, id -> graph.upstream(id).iterator());
                if (done.contains(task) || !upstream.hasNext()) {
                    done.add(task);
                    open.remove(task);
                    path.remove(path.size() - 1);
                    continue;
                }
                String next = upstream.next();
                if (!open.containsKey(next)) {
                    path.add(next);
                } else if (cycles.size() < MOST_CYCLES) {
                    List<String> cycle = new ArrayList<>(path.subList(path.indexOf(next), path.size()));
                    cycle.add(next);
                    Collections.reverse(cycle);
                    cycles.add(cycle);
                }
            }
        }
        return new Order(List.copyOf(done), cycles);
    }
}
