package dev.millrace.scheduler.console.internal.runs;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.UnaryOperator;

/** A parameter as a form takes it: text as it is, and anything else as JSON. */
record Parameter(String name, String value) {
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    static List<Parameter> of(String json, UnaryOperator<String> redaction) {
        try {
            return JSON.readTree(json).properties().stream()
                    .map(entry -> new Parameter(entry.getKey(), redaction.apply(text(entry.getValue()))))
                    .toList();
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String text(JsonNode value) {
        return value.isTextual() ? value.asText() : value.toString();
    }
}
