package dev.millrace.scheduler.console.internal.web;

import com.sun.net.httpserver.HttpExchange;
import dev.millrace.data.Names;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One request. */
public final class Request {
    private static final int MOST_BODY_BYTES = 1 << 20;

    private final HttpExchange exchange;
    private Map<String, String> variables = Map.of();
    private Caller caller;
    private @Nullable String body;

    Request(HttpExchange exchange) {
        this.exchange = exchange;
        this.caller = Caller.nobody(exchange.getRemoteAddress().getAddress().getHostAddress());
    }

    void bind(Map<String, String> found) {
        variables = found;
    }

    /** For the gate. */
    public void identify(Caller known) {
        caller = known;
    }

    public Caller caller() {
        return caller;
    }

    public String method() {
        return exchange.getRequestMethod();
    }

    public URI uri() {
        return exchange.getRequestURI();
    }

    /** By the decoded path, as routes are matched. */
    public boolean isApi() {
        return String.valueOf(uri().getPath()).startsWith("/api/");
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(exchange.getRequestHeaders().getFirst(name));
    }

    public List<String> headers(String name) {
        return Objects.requireNonNullElse(exchange.getRequestHeaders().get(name), List.of());
    }

    /** The port that the console listens on. */
    public int port() {
        return exchange.getLocalAddress().getPort();
    }

    /** A variable of the route's path. */
    public String variable(String name) {
        return Objects.requireNonNull(variables.get(name), name);
    }

    /** A variable of the route's path that is an id. */
    public long id(String name) {
        try {
            return Long.parseLong(variable(name));
        } catch (NumberFormatException e) {
            throw Refusal.notFound(name + " " + Names.quote(variable(name)));
        }
    }

    /** All parameters of the query. */
    public Map<String, List<String>> query() {
        return Paths.fields(uri().getRawQuery());
    }

    /** A parameter of the query, unless it is empty. */
    public Optional<String> query(String name) {
        return Paths.fields(uri().getRawQuery()).getOrDefault(name, List.of()).stream()
                .findFirst()
                .filter(value -> !value.isEmpty());
    }

    /** A whole number in the query. */
    public Optional<Long> queryNumber(String name) {
        try {
            return query(name).map(Long::valueOf);
        } catch (NumberFormatException e) {
            throw new Refusal(400, "The parameter " + name + " must be a whole number.");
        }
    }

    /** The fields of a posted form. */
    public Map<String, List<String>> form() {
        return Paths.fields(body());
    }

    /** A field of a posted form; empty if it was not sent. */
    public String field(String name) {
        return form().getOrDefault(name, List.of("")).get(0);
    }

    public String body() {
        if (body == null) {
            try {
                byte[] bytes = exchange.getRequestBody().readNBytes(MOST_BODY_BYTES + 1);
                if (bytes.length > MOST_BODY_BYTES) {
                    throw new Refusal(413, "A request may have at most " + MOST_BODY_BYTES + " bytes.");
                }
                body = new String(bytes, StandardCharsets.UTF_8);
            } catch (IOException e) {
                throw new Refusal(400, "The request was cut off.");
            }
        }
        return body;
    }
}
