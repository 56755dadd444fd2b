package dev.millrace.scheduler.internal.rules;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What came of a claim. */
public sealed interface Result {
    /** With a value as JSON, and the tasks that a branch or a short circuit skips. */
    record Succeeded(Optional<String> value, List<String> skips) implements Result {}

    /** With each item as JSON. */
    record Listed(List<String> items) implements Result {}

    /** The task chose to do nothing. */
    record Skipped(String reason) implements Result {}

    /** A final failure is not retried. */
    record Failed(String reason, boolean isFinal) implements Result {}

    /** The attempt goes on later. */
    record NotYet(Duration delay) implements Result {}

    /** The instance had to give it up, through no fault of the task. */
    record Abandoned(String reason) implements Result {}
}
