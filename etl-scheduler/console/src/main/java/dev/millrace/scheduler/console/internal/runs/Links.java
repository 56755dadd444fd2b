package dev.millrace.scheduler.console.internal.runs;

import dev.millrace.scheduler.console.internal.web.Paths;
import dev.millrace.scheduler.console.internal.web.Request;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Links to the page of a request, with one parameter of its query changed. */
final class Links {
    private Links() {}

    static String with(Request request, String name, Object value) {
        Stream<String> others = Stream.ofNullable(request.uri().getRawQuery())
                .flatMap(query -> Stream.of(query.split("&")))
                .filter(pair -> !pair.startsWith(name + "=") && !pair.startsWith("queued="));
        return Stream.concat(others, Stream.of(name + "=" + Paths.encode(value)))
                .collect(Collectors.joining("&", "?", ""));
    }
}
