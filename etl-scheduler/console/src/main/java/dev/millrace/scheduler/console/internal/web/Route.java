package dev.millrace.scheduler.console.internal.web;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A page or an operation. Only a {@code GET} is free of effects, and only paths under {@code /api/} speak JSON.
 *
 * @param path such as {@code /dags/{dag}}
 */
public record Route(String method, String path, Permission permission, Handler handler) {
    /** Answers a request that the gate has let through. */
    @FunctionalInterface
    public interface Handler {
        Response handle(Request request);
    }

    public static Route get(String path, Permission permission, Handler handler) {
        return new Route("GET", path, permission, handler);
    }

    public static Route post(String path, Permission permission, Handler handler) {
        return new Route("POST", path, permission, handler);
    }

    /** The values of its variables, if these decoded segments are its path. */
    Optional<Map<String, String>> match(List<String> segments) {
        String[] own = path.substring(1).split("/", -1);
        if (own.length != segments.size()) {
            return Optional.empty();
        }
        Map<String, String> variables = new HashMap<>();
        for (int i = 0; i < own.length; i++) {
            if (own[i].startsWith("{") && !segments.get(i).isEmpty()) {
                variables.put(own[i].substring(1, own[i].length() - 1), segments.get(i));
            } else if (!own[i].equals(segments.get(i))) {
                return Optional.empty();
            }
        }
        return Optional.of(variables);
    }
}
