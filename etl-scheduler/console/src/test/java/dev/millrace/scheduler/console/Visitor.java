package dev.millrace.scheduler.console;

import dev.millrace.scheduler.console.internal.web.Paths;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A browser without a screen: it keeps its cookie and follows no redirect. */
public final class Visitor {
    private static final Pattern CSRF = Pattern.compile("name=\"csrf\" value=\"([^\"]*)\"");

    private final HttpClient client;
    private final URI site;
    private volatile String cookie = "";
    private volatile String csrf = "";

    Visitor(HttpClient client, URI site) {
        this.client = client;
        this.site = site;
    }

    public HttpResponse<String> signIn(String name, String password) {
        return post("/sign-in", Map.of("name", name, "password", password));
    }

    /** Headers are pairs of a name and a value. */
    public HttpResponse<String> get(String path, String... headers) {
        return send("GET", path, "", headers);
    }

    /** Adds the CSRF field. */
    public HttpResponse<String> post(String path, Map<String, String> fields, String... headers) {
        String form = fields.entrySet().stream()
                .map(field -> "&" + Paths.encode(field.getKey()) + "=" + Paths.encode(field.getValue()))
                .collect(Collectors.joining());
        return send("POST", path, "csrf=" + csrf() + form, headers);
    }

    public HttpResponse<String> send(String method, String path, String body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(site + path))
                .timeout(Duration.ofSeconds(60))
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        if (!cookie.isEmpty()) {
            request.header("Cookie", cookie);
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        try {
            HttpResponse<String> response = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
            response.headers().firstValue("Set-Cookie").ifPresent(set -> {
                cookie = set.substring(0, set.indexOf(';'));
                csrf = "";
            });
            return response;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public String cookie() {
        return cookie;
    }

    public String csrf() {
        if (csrf.isEmpty()) {
            csrf = CSRF.matcher(get("/sign-in").body())
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group(1);
        }
        return csrf;
    }
}
