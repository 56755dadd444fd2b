package dev.millrace.scheduler.console.internal.web;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** An answer, whole. */
public record Response(int status, Map<String, String> headers, String body) {
    private static final ObjectMapper JSON = new ObjectMapper();

    public static Response of(String contentType, String body) {
        return new Response(200, Map.of("Content-Type", contentType + "; charset=utf-8"), body);
    }

    /** Of plain data: maps, lists, strings, numbers and booleans. */
    public static Response json(Object value) {
        try {
            return of("application/json", JSON.writeValueAsString(value));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends the browser on to a path of the console. */
    public static Response seeOther(String path) {
        return new Response(303, Map.of("Location", path), "");
    }

    public Response withStatus(int other) {
        return new Response(other, headers, body);
    }

    public Response withHeader(String name, String value) {
        Map<String, String> more = new LinkedHashMap<>(headers);
        more.put(name, value);
        return new Response(status, more, body);
    }
}
