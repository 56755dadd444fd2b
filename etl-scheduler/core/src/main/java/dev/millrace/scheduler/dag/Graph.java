package dev.millrace.scheduler.dag;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns links between tasks and groups into links between tasks. */
final class Graph {
    private final Map<String, Set<String>> upstream = new LinkedHashMap<>();
    private final Set<String> awaited = new HashSet<>();
    private final Map<String, List<String>> first = new HashMap<>();
    private final Map<String, List<String>> last = new HashMap<>();

    /** Both are whole ids, of a task or a group, and neither is a group around the other. */
    record Link(String before, String after) {
        /** The innermost group that holds both. */
        String group() {
            String group = Ids.groupOf(after);
            while (!group.isEmpty() && !before.startsWith(group + ".")) {
                group = Ids.groupOf(group);
            }
            return group;
        }
    }

    Graph(List<String> tasks, List<Link> links) {
        Map<String, List<String>> inside = new HashMap<>();
        for (String task : tasks) {
            upstream.put(task, new LinkedHashSet<>());
            String group = task;
            do {
                group = Ids.groupOf(group);
                inside.computeIfAbsent(group, key -> new ArrayList<>()).add(task);
            } while (!group.isEmpty());
        }
        Map<String, List<Link>> within = new HashMap<>();
        links.forEach(link ->
                within.computeIfAbsent(link.group(), key -> new ArrayList<>()).add(link));
        // Inner groups go first, so that a group's ends are found before any link from outside reaches it.
        inside.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(
                        Comparator.comparingInt(String::length).reversed()))
                .forEachOrdered(group ->
                        close(group.getKey(), group.getValue(), within.getOrDefault(group.getKey(), List.of())));
    }

    private void close(String group, List<String> tasks, List<Link> links) {
        for (Link link : links) {
            List<String> before = ends(last, link.before());
            awaited.addAll(before);
            ends(first, link.after()).forEach(task -> upstream(task).addAll(before));
        }
        first.put(group, tasks.stream().filter(task -> upstream(task).isEmpty()).toList());
        last.put(group, tasks.stream().filter(task -> !awaited.contains(task)).toList());
    }

    private List<String> ends(Map<String, List<String>> ofGroups, String id) {
        return upstream.containsKey(id) ? List.of(id) : ofGroups.getOrDefault(id, List.of());
    }

    Set<String> tasks() {
        return upstream.keySet();
    }

    Set<String> upstream(String task) {
        return upstream.getOrDefault(task, Set.of());
    }

    /** A task itself, or a group's first tasks; none for any other id. */
    List<String> first(String id) {
        return ends(first, id);
    }
}
