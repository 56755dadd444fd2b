package dev.millrace.scheduler.store.history;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * A DAG without its code: enough to draw it, and to operate it from another process.
 *
 * @param schedule as a DAG file writes it, or the description of a timetable of the user's
 * @param params the parameters' defaults, as a JSON object
 * @param tasks each after those that it waits for
 */
public record DagOutline(
        String id,
        String description,
        List<String> tags,
        String schedule,
        ZoneId zone,
        Optional<Instant> start,
        Optional<Instant> end,
        String params,
        List<Node> tasks) {
    public DagOutline {
        tags = List.copyOf(tags);
        tasks = List.copyOf(tasks);
    }

    /**
     * One task. Its id starts with those of its groups, each followed by a dot.
     *
     * @param type its {@code type} in a file, or a word for its class
     */
    public record Node(String id, String type, List<String> after, String triggerRule) {
        public Node {
            after = List.copyOf(after);
        }
    }
}
