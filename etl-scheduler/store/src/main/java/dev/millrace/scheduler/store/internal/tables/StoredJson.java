package dev.millrace.scheduler.store.internal.tables;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.scheduler.store.history.DagOutline;
import dev.millrace.scheduler.store.internal.sql.Values;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The JSON in the tables. Its members are named here, so that no change to a record can alter what is stored. */
final class StoredJson {
    private static final ObjectMapper JSON = new ObjectMapper();

    private StoredJson() {}

    static String write(DagOutline outline) {
        ObjectNode dag = JSON.createObjectNode()
                .put("id", outline.id())
                .put("description", outline.description())
                .put("schedule", outline.schedule())
                .put("zone", outline.zone().getId())
                .put("params", outline.params());
        outline.start().ifPresent(at -> dag.put("start", at.toString()));
        outline.end().ifPresent(at -> dag.put("end", at.toString()));
        dag.set("tags", array(outline.tags()));
        ArrayNode tasks = dag.putArray("tasks");
        for (DagOutline.Node task : outline.tasks()) {
            tasks.addObject()
                    .put("id", task.id())
                    .put("type", task.type())
                    .put("triggerRule", task.triggerRule())
                    .set("after", array(task.after()));
        }
        return Values.json(dag.toString());
    }

    static DagOutline outline(String text) throws SQLException {
        JsonNode dag = parse(text);
        List<DagOutline.Node> tasks = new ArrayList<>();
        for (JsonNode task : dag.path("tasks")) {
            tasks.add(new DagOutline.Node(
                    task.path("id").asText(),
                    task.path("type").asText(),
                    texts(task.path("after")),
                    task.path("triggerRule").asText()));
        }
        return new DagOutline(
                dag.path("id").asText(),
                dag.path("description").asText(),
                texts(dag.path("tags")),
                dag.path("schedule").asText(),
                ZoneId.of(dag.path("zone").asText()),
                Optional.ofNullable(dag.path("start").textValue()).map(Instant::parse),
                Optional.ofNullable(dag.path("end").textValue()).map(Instant::parse),
                dag.path("params").asText(),
                tasks);
    }

    static Optional<String> write(List<String> texts) {
        return texts.isEmpty()
                ? Optional.empty()
                : Optional.of(Values.json(array(texts).toString()));
    }

    static List<String> texts(Optional<String> text) throws SQLException {
        return text.isEmpty() ? List.of() : texts(parse(text.get()));
    }

    private static List<String> texts(JsonNode array) {
        List<String> texts = new ArrayList<>();
        array.forEach(element -> texts.add(element.asText()));
        return texts;
    }

    private static ArrayNode array(List<String> texts) {
        ArrayNode array = JSON.createArrayNode();
        texts.forEach(array::add);
        return array;
    }

    private static JsonNode parse(String text) throws SQLException {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException e) {
            throw new SQLException("an outline or a list of skipped tasks is not JSON: " + e.getOriginalMessage(), e);
        }
    }
}
