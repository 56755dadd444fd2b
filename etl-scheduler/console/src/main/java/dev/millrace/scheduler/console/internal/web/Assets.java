package dev.millrace.scheduler.console.internal.web;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** The style sheet, the script and the icon, from the jar. */
public final class Assets {
    private static final Map<String, String> TYPES =
            Map.of("css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    private Assets() {}

    public static List<Route> routes() {
        return List.of(Route.get("/assets/{name}", Permission.NONE, request -> asset(request.variable("name"))));
    }

    private static Response asset(String name) {
        String type = name.matches("[a-z-]+\\.[a-z]+") ? TYPES.get(name.substring(name.indexOf('.') + 1)) : null;
        try (InputStream in =
                type == null ? null : Assets.class.getResourceAsStream("/" + Views.RESOURCES + "assets/" + name)) {
            if (type == null || in == null) {
                throw Refusal.notFound("such file");
            }
            return Response.of(type, new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
