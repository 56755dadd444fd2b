package dev.millrace.scheduler.console.internal.web;

import java.util.Map;

/** Ends a request with a status, and a message for the user. */
public final class Refusal extends RuntimeException {
    private final int status;
    private final transient Map<String, String> headers;

    public Refusal(int status, String message) {
        this(status, message, Map.of());
    }

    public Refusal(int status, String message, Map<String, String> headers) {
        super(message, null, false, false);
        this.status = status;
        this.headers = headers;
    }

    public static Refusal notFound(String what) {
        return new Refusal(404, "There is no " + what + ".");
    }

    Map<String, String> headers() {
        return headers;
    }

    public int status() {
        return status;
    }
}
