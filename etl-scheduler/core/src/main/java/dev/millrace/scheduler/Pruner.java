package dev.millrace.scheduler;

import dev.millrace.run.Context;
import dev.millrace.scheduler.store.Retention;
import dev.millrace.scheduler.store.RunLog;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Deletes old runs from the log, every hour. */
final class Pruner implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Scheduler.class);
    private static final Duration PERIOD = Duration.ofHours(1);
    private static final Duration AFTER_FAILURE = Duration.ofMinutes(1);

    private final RunLog log;
    private final Context context;
    private final List<Retention> retentions;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread thread = new Thread(this::repeat, "millrace-retention");

    Pruner(RunLog log, Context context, List<Retention> retentions) {
        this.log = log;
        this.context = context;
        this.retentions = List.copyOf(retentions);
    }

    void start() {
        if (!retentions.isEmpty()) {
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** Prunes on this thread, and tells whether that went well. */
    boolean prune() {
        Instant now = context.clock().instant();
        try {
            for (Retention retention : retentions) {
                long deleted = log.prune(retention.asOf(now));
                if (deleted > 0) {
                    LOG.info("Deleted {} old runs from {}", deleted, log);
                }
            }
            return true;
        } catch (RuntimeException e) {
            if (closed.getCount() > 0) {
                LOG.warn("Could not delete old runs from {}, and will try again", log, context.redact(e));
            }
            return false;
        }
    }

    private void repeat() {
        try {
            Duration wait = Duration.ZERO;
            while (!closed.await(wait.toSeconds(), TimeUnit.SECONDS)) {
                wait = prune() ? PERIOD : AFTER_FAILURE;
            }
        } catch (InterruptedException expected) {
            // That is how close() ends a wait for the database.
        }
    }

    @Override
    public void close() {
        closed.countDown();
        thread.interrupt();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
