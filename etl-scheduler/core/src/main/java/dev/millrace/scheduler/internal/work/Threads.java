package dev.millrace.scheduler.internal.work;

import java.time.Duration;

/** Where tasks, callbacks and timers run. */
public interface Threads {
    void runTask(Runnable task);

    /** One at a time, in order. */
    void runCallback(Runnable callback);

    /** Runs something quick after a delay, and gives what cancels that. */
    Runnable after(Duration delay, Runnable action);

    /** All on the calling thread, where no time passes. */
    static Threads none() {
        return new Threads() {
            @Override
            public void runTask(Runnable task) {
                task.run();
            }

            @Override
            public void runCallback(Runnable callback) {
                callback.run();
            }

            @Override
            public Runnable after(Duration delay, Runnable action) {
                return () -> {};
            }
        };
    }
}
