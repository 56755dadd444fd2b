package dev.millrace.scheduler.store.internal.records;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * The bounded queue between the threads that tell and the one that stores. While the database answers, a full queue
 * makes its callers wait; while it is away, what finds no room is dropped and counted.
 */
final class Backlog {
    private static final int BATCH_WEIGHT = 1 << 20;

    /** Lets a batch gather, since each commit waits for the disk. */
    private static final Duration LINGER = Duration.ofMillis(50);

    private final Deque<Work> queue = new ArrayDeque<>();
    private final Map<Work.Target, Long> dropped = new LinkedHashMap<>();
    private long weight;
    private long added;
    private long settled;
    private long lastCount;
    private long tries;
    private long lastFailedTry;
    private int waiting;
    private boolean away;
    private boolean closed;

    /** Whether it was queued. The bound may be passed by one piece of work, so that a large one has a way in. */
    synchronized boolean offer(Work work, long bound) {
        while (weight >= bound && !away && !closed && !Thread.currentThread().isInterrupted()) {
            if (awaitWriter()) {
                Thread.currentThread().interrupt();
            }
        }
        if (weight >= bound || closed) {
            if (work instanceof Work.Entries refused && !closed) {
                dropped.merge(refused.target(), (long) refused.entries().size(), Long::sum);
            }
            return false;
        }
        add(work);
        return true;
    }

    private void add(Work work) {
        queue.add(work);
        weight += work.weight();
        added++;
        if (queue.size() == 1) {
            notifyAll();
        }
    }

    private void addDropped() {
        dropped.forEach((target, count) -> {
            add(new Work.Entries(target, List.of(), count));
            lastCount = added;
        });
        dropped.clear();
    }

    /** Waits until all so far is stored, or a try that began after this call has failed. An interrupt is kept for later. */
    synchronized void flush() {
        if (!away || settled == added) {
            addDropped();
        }
        long wanted = added;
        long earlierTries = tries;
        boolean interrupted = false;
        while (settled < wanted && lastFailedTry <= earlierTries && !closed) {
            interrupted |= awaitWriter();
            if (settled >= wanted) {
                // The writer may have queued the count of what was dropped while this thread woke.
                addDropped();
                wanted = Math.max(wanted, lastCount);
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Tells whether the wait was interrupted. */
    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private boolean awaitWriter() {
        if (waiting++ == 0) {
            notifyAll();
        }
        try {
            wait();
            return false;
        } catch (InterruptedException e) {
            return true;
        } finally {
            waiting--;
        }
    }

    /** The next action, or the entries before it; none if the time passes first. They count as queued until settled. */
    synchronized List<Work> next(Duration longest) throws InterruptedException {
        addDropped();
        pause(longest, () -> !queue.isEmpty());
        if (queue.peek() instanceof Work.Action) {
            return List.of(queue.remove());
        }
        if (!queue.isEmpty()) {
            pause(LINGER, () -> waiting > 0);
        }
        List<Work> batch = new ArrayList<>();
        for (long size = 0; size < BATCH_WEIGHT && queue.peek() instanceof Work.Entries entries; ) {
            batch.add(queue.remove());
            size += entries.weight();
        }
        return batch;
    }

    synchronized void beginTry() {
        tries++;
    }

    synchronized void settle(List<Work> batch) {
        weight -= batch.stream().mapToLong(Work::weight).sum();
        settled += batch.size();
        away = false;
        notifyAll();
    }

    /** Notes a failed try, and waits until the next is due or someone asks for it. */
    synchronized void failed(Duration pause) throws InterruptedException {
        away = true;
        lastFailedTry = tries;
        notifyAll();
        // Those who were waiting need a moment to leave, or they would count as asking.
        pause(LINGER, () -> false);
        pause(pause, () -> waiting > 0);
    }

    private void pause(Duration longest, BooleanSupplier over) throws InterruptedException {
        long end = System.nanoTime() + longest.toNanos();
        while (!closed && !over.getAsBoolean() && end - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
        }
    }

    synchronized boolean isClosed() {
        return closed;
    }

    /** Takes no more, and tells whether anything is left that was not stored. */
    synchronized boolean close() {
        closed = true;
        notifyAll();
        return settled < added;
    }
}
