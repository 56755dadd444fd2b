package dev.millrace.task;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** How an attempt ended, unless it threw. */
public sealed interface Outcome {
    static Outcome done() {
        return new Done(Optional.empty());
    }

    /** Success with a value for later tasks: text, a boolean, a number, a date, or a list, map or record of those. */
    static Outcome done(Object value) {
        return new Done(Optional.of(value));
    }

    static Outcome skipped(String reason) {
        return new Skipped(reason);
    }

    /** Failure that no retry would mend, so none is made. */
    static Outcome failed(String reason) {
        return new Failed(reason);
    }

    /** The same attempt goes on after a wait, during which it holds no thread and no slot of a pool. */
    static Outcome notYet(Duration wait) {
        return new NotYet(wait);
    }

    /** Success that skips the tasks directly after this one, but for those named and those that come after them. */
    static Outcome follow(String... taskIds) {
        return new Follow(List.of(taskIds));
    }

    /** Success that skips every task downstream, whatever its trigger rule. */
    static Outcome shortCircuit() {
        return new ShortCircuit();
    }

    /** See {@link #done(Object)}. */
    record Done(Optional<Object> value) implements Outcome {}

    /** See {@link #skipped}. */
    record Skipped(String reason) implements Outcome {}

    /** See {@link #failed}. */
    record Failed(String reason) implements Outcome {}

    /** See {@link #notYet}. */
    record NotYet(Duration delay) implements Outcome {}

    /** See {@link #follow}. */
    record Follow(List<String> taskIds) implements Outcome {
        public Follow {
            taskIds = List.copyOf(taskIds);
        }
    }

    /** See {@link #shortCircuit}. */
    record ShortCircuit() implements Outcome {}
}
