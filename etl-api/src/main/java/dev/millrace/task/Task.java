package dev.millrace.task;

/**
 * Work that a scheduler attempts. A pipeline is a task, and so is a {@link Sensor}.
 *
 * <pre>{@code
 * Task greet = Task.of(attempt -> attempt.log("Loading " + attempt.intervalStart()));
 * Task count = attempt -> Outcome.done(Map.of("files", inbox.size()));
 * }</pre>
 *
 * <p>A task runs at least once, and several attempts may run at the same time. A time-out, a cancellation and a lost
 * lease each interrupt the attempt's thread.
 */
@FunctionalInterface
public interface Task {
    /** Makes one attempt. An exception fails it, and it is retried if the task has retries left. */
    Outcome execute(Attempt attempt) throws Exception;

    /** A task that succeeds unless the code throws. */
    static Task of(Code code) {
        return attempt -> {
            code.run(attempt);
            return Outcome.done();
        };
    }

    /** Work that has no value. */
    @FunctionalInterface
    interface Code {
        void run(Attempt attempt) throws Exception;
    }
}
