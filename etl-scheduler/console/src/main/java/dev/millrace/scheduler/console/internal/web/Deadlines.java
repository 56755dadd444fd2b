package dev.millrace.scheduler.console.internal.web;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Frees a thread from a slow client. The JDK's server blocks on a channel, which an interrupt closes. */
final class Deadlines implements AutoCloseable {
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, work -> new Thread(work, "millrace-console-deadlines"));
    private final Map<Thread, Deadline> running = new HashMap<>();
    private final Duration patience;

    private record Deadline(Object mark, Future<?> alarm) {}

    Deadlines(Duration patience) {
        this.patience = patience;
        timer.setRemoveOnCancelPolicy(true);
    }

    /** The current thread begins to wait for its client. */
    synchronized void start() {
        Thread thread = Thread.currentThread();
        Object mark = new Object();
        running.put(
                thread,
                new Deadline(
                        mark, timer.schedule(() -> expire(thread, mark), patience.toMillis(), TimeUnit.MILLISECONDS)));
    }

    /** After this, the current thread is not interrupted. */
    synchronized void stop() {
        Deadline deadline = running.remove(Thread.currentThread());
        if (deadline != null) {
            deadline.alarm().cancel(false);
        }
        Thread.interrupted();
    }

    private synchronized void expire(Thread thread, Object mark) {
        Deadline deadline = running.get(thread);
        if (deadline != null && deadline.mark().equals(mark)) {
            thread.interrupt();
        }
    }

    @Override
    public void close() {
        Server.end(timer);
    }
}
