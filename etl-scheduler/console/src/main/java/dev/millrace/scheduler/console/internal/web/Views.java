package dev.millrace.scheduler.console.internal.web;

import io.pebbletemplates.pebble.PebbleEngine;
import io.pebbletemplates.pebble.loader.ClasspathLoader;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Renders the pages' templates, which escape all that they print. */
public final class Views {
    static final String RESOURCES = "dev/millrace/scheduler/console/";

    /** Templates may call our own types and plain values, and nothing that leads to reflection or the system. */
    private static final Pattern READABLE = Pattern.compile("dev\\.millrace\\..+|java\\.(util|time|math)\\.[\\w$]+"
            + "|java\\.lang\\.(String|Enum|Long|Integer|Double|Boolean)"
            + "|io\\.pebbletemplates\\.pebble\\.node\\.ForNode\\$LoopVariables");

    private final PebbleEngine engine;

    public Views() {
        ClasspathLoader loader = new ClasspathLoader(Views.class.getClassLoader());
        loader.setPrefix(RESOURCES + "pages");
        loader.setSuffix(".html");
        engine = new PebbleEngine.Builder()
                .loader(loader)
                .methodAccessValidator((target, method) ->
                        READABLE.matcher(method.getDeclaringClass().getName()).matches())
                .strictVariables(true)
                .autoEscaping(true)
                .defaultLocale(Locale.ROOT)
                .build();
    }

    /** A template also sees {@code caller}, {@code path}, and each permission as in {@code may.OPERATE}. */
    public Response page(Request request, String template, Map<String, ?> model) {
        Map<String, Object> variables = new HashMap<>(model);
        variables.put("caller", request.caller());
        variables.put("path", String.valueOf(request.uri().getRawPath()));
        variables.put(
                "may",
                Arrays.stream(Permission.values()).collect(Collectors.toMap(Permission::name, request.caller()::may)));
        StringWriter html = new StringWriter();
        try {
            engine.getTemplate(template).evaluate(html, variables);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Response.of("text/html", html.toString());
    }
}
