package dev.millrace.scheduler.console.internal.web;

/** Ends a request with a status, and a message for the user. */
public final class Refusal extends RuntimeException {
    private final int status;

    public Refusal(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    public static Refusal notFound(String what) {
        return new Refusal(404, "There is no " + what + ".");
    }

    public int status() {
        return status;
    }
}
