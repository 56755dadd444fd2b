package dev.millrace.scheduler.internal.work;

import dev.millrace.scheduler.internal.rules.Result;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Code on a thread, which can be stopped. It has one result: its own, or the reason for which it was stopped. */
final class Job {
    private final Consumer<Result> deliver;
    private @Nullable Thread thread;
    private @Nullable Result stopped;
    private boolean delivered;

    Job(Consumer<Result> deliver) {
        this.deliver = deliver;
    }

    void run(Supplier<Result> work) {
        Result early = enter();
        Result result = early == null ? new Result.Failed("The scheduler failed while it ran the task.", false) : early;
        try {
            if (early == null) {
                result = work.get();
            }
        } finally {
            end(leave(result));
        }
    }

    private synchronized @Nullable Result enter() {
        thread = Thread.currentThread();
        return stopped;
    }

    /** Code that swallows an interrupt may return half done, so its own result counts for nothing then. */
    private synchronized Result leave(Result own) {
        thread = null;
        if (stopped != null) {
            Thread.interrupted();
        }
        return stopped == null ? own : stopped;
    }

    /** Interrupts it, and says whether this is the first time. */
    synchronized boolean stop(Result why) {
        if (delivered || stopped != null) {
            return false;
        }
        stopped = why;
        if (thread != null) {
            thread.interrupt();
        }
        return true;
    }

    /** Gives the result without waiting for the code any longer, and says whether it was still to be given. */
    boolean end(Result result) {
        synchronized (this) {
            if (delivered) {
                return false;
            }
            delivered = true;
        }
        deliver.accept(result);
        return true;
    }
}
