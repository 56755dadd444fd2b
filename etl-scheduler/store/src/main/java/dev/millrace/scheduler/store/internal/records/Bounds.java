package dev.millrace.scheduler.store.internal.records;

/** The run log's limits, as {@code LogLimits} describes them. */
public record Bounds(int lines, int lineLength, int backlog) {
    String cut(String text) {
        return text.length() <= lineLength
                ? text
                : text.substring(0, lineLength) + "… (cut at the limit maxLineLength of " + lineLength + ")";
    }
}
