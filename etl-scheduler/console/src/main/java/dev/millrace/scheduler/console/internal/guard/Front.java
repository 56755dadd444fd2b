package dev.millrace.scheduler.console.internal.guard;

import dev.millrace.scheduler.console.internal.credentials.Keys;
import dev.millrace.scheduler.console.internal.web.Refusal;
import dev.millrace.scheduler.console.internal.web.Request;
import dev.millrace.scheduler.console.internal.web.Response;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * How browsers reach the console: under which names, through which proxies, and with which cookie.
 *
 * @param host the name or address that it listens on
 */
public record Front(String host, boolean tls, Optional<URI> publicAddress, Set<String> proxies) {
    private static final Pattern IP = Pattern.compile(
            "((25[0-5]|2[0-4]\\d|1?\\d?\\d)\\.){3}(25[0-5]|2[0-4]\\d|1?\\d?\\d)|\\[[\\p{XDigit}.]*:[\\p{XDigit}:.]+]");

    /** A stranger's page can point its own name at this machine, but can't have an address or "localhost" as its name. */
    void check(Request request) {
        String authority = request.header("Host").orElse("").toLowerCase(Locale.ROOT);
        String name = authority.replaceFirst(":\\d+$", "");
        if (!IP.matcher(name).matches()
                && !name.equals("localhost")
                && !name.equalsIgnoreCase(host)
                && publicAddress
                        .filter(uri -> name.equalsIgnoreCase(uri.getHost()))
                        .isEmpty()) {
            throw new Refusal(421, "The console is not known under this name. Set its public address.");
        }
        Optional<String> origin = request.header("Origin");
        if (!request.method().equals("GET")
                && origin.isPresent()
                && !origin.get().equalsIgnoreCase((tls ? "https://" : "http://") + authority)
                && publicAddress
                        .filter(uri -> origin.get().equalsIgnoreCase(origin(uri)))
                        .isEmpty()) {
            throw new Refusal(
                    403, "The request comes from another site. Behind a proxy, set the console's public address.");
        }
    }

    private static String origin(URI uri) {
        int usual = "https".equals(uri.getScheme()) ? 443 : 80;
        return uri.getScheme() + "://" + uri.getHost()
                + (uri.getPort() < 0 || uri.getPort() == usual ? "" : ":" + uri.getPort());
    }

    /** Only what a trusted proxy has appended counts, since the client writes the rest. */
    String client(Request request) {
        String address = request.caller().address();
        String[] hops = String.join(",", request.headers("X-Forwarded-For")).split(",", -1);
        for (int i = hops.length - 1; i >= 0 && proxies.contains(address); i--) {
            Optional<String> hop = address(hops[i].strip());
            if (hop.isEmpty()) {
                break;
            }
            address = hop.get();
        }
        return address;
    }

    /** An IP address in its one spelling. It never asks DNS. */
    public static Optional<String> address(String text) {
        String literal = text.contains(":") && !text.startsWith("[") ? "[" + text + "]" : text;
        try {
            return IP.matcher(literal).matches()
                    ? Optional.of(InetAddress.getByName(literal).getHostAddress())
                    : Optional.empty();
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    /** The browser's key: a session's, or before sign-in one that only binds the form to the browser. */
    Optional<String> key(Request request) {
        String start = cookie(request) + "=";
        return Arrays.stream(String.join(";", request.headers("Cookie")).split(";", -1))
                .map(String::strip)
                .filter(pair -> pair.startsWith(start))
                .map(pair -> pair.substring(start.length()))
                .filter(key -> !key.isEmpty())
                .findFirst();
    }

    /** An empty key deletes the cookie. */
    Response withKey(Request request, Response response, String key) {
        return response.withHeader(
                "Set-Cookie",
                cookie(request) + "=" + key + "; Path=/; HttpOnly; SameSite=Lax" + (isSecure() ? "; Secure" : "")
                        + (key.isEmpty() ? "; Max-Age=0" : ""));
    }

    static String csrf(String key) {
        return Keys.digest("csrf " + key);
    }

    /** Browsers share cookies among a host's ports, so two consoles need two names. */
    private String cookie(Request request) {
        return (isSecure() ? "__Host-" : "") + "millrace-" + request.port();
    }

    private boolean isSecure() {
        return tls
                || publicAddress.filter(uri -> "https".equals(uri.getScheme())).isPresent();
    }
}
