package dev.millrace.scheduler.internal.engine;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Lets threads wait for the next of something that happens again and again. */
final class Signal {
    private long count;

    synchronized long count() {
        return count;
    }

    synchronized void raise() {
        count++;
        notifyAll();
    }

    /** Waits until it has been raised since it had a count, or the time is up. */
    synchronized void awaitAfter(long seen, long nanos) throws InterruptedException {
        long began = System.nanoTime();
        for (long left = nanos; count == seen && left > 0; left = nanos - (System.nanoTime() - began)) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
    }

    /** Waits until a condition holds, asking each time that it is raised, and says whether it does. */
    boolean await(BooleanSupplier condition, Duration timeout) throws InterruptedException {
        long began = System.nanoTime();
        while (true) {
            long seen = count();
            if (condition.getAsBoolean()) {
                return true;
            }
            long left = TimeUnit.NANOSECONDS.convert(timeout) - (System.nanoTime() - began);
            if (left <= 0) {
                return false;
            }
            awaitAfter(seen, left);
        }
    }
}
