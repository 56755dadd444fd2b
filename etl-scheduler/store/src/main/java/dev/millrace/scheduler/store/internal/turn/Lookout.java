package dev.millrace.scheduler.store.internal.turn;

import dev.millrace.scheduler.store.internal.sql.Database;
import dev.millrace.scheduler.store.internal.sql.Databases;
import dev.millrace.scheduler.store.internal.sql.Dialect;
import dev.millrace.scheduler.store.internal.sql.Fields;
import dev.millrace.scheduler.store.internal.sql.Session;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that learns of the turns of other processes. */
final class Lookout {
    private static final Logger LOG = LoggerFactory.getLogger(Lookout.class);
    private static final String REVISION = "select revision from millrace_turn where id = 1";
    private static final Duration CHECK = Duration.ofMillis(200);
    private static final Duration RETRY = Duration.ofMillis(500);
    private static final Duration SILENCE = Duration.ofSeconds(10);

    /**
     * After this the connection goes back to its pool, which may have none to spare, and the revision is read again,
     * since a pooler in between may drop notifications.
     */
    private static final Duration ROUND = Duration.ofSeconds(3);

    private final Database database;
    private final LongConsumer found;
    private final Runnable lost;
    private final Thread thread;
    private volatile boolean stopped;
    private volatile @Nullable Session borrowed;

    private Lookout(Database database, LongConsumer found, Runnable lost) {
        this.database = database;
        this.found = found;
        this.lost = lost;
        this.thread = new Thread(this::watch, "millrace-run-log-watch");
    }

    static Lookout start(Database database, LongConsumer found, Runnable lost) {
        Lookout lookout = new Lookout(database, found, lost);
        lookout.thread.setDaemon(true);
        lookout.thread.start();
        return lookout;
    }

    private void watch() {
        while (!stopped) {
            Duration pause;
            try (Session session = database.borrow(SILENCE)) {
                pause = look(session);
            } catch (SQLException | RuntimeException | OutOfMemoryError e) {
                LOG.debug("Cannot watch the run log in {} just now", database, e);
                lost.run();
                pause = RETRY;
            }
            if (!stopped) {
                // A listener may have left the flag set, with which no pause would last.
                Thread.interrupted();
                LockSupport.parkNanos(pause.toNanos());
            }
        }
    }

    /** Gives the time until the next look. */
    private Duration look(Session session) throws SQLException {
        borrowed = session;
        try {
            Optional<Notifications> heard =
                    database.dialect() == Dialect.POSTGRESQL ? Notifications.listen(session) : Optional.empty();
            session.first(REVISION, Fields::number).ifPresent(found::accept);
            if (heard.isEmpty()) {
                return CHECK;
            }
            long start = System.nanoTime();
            while (!stopped && System.nanoTime() - start < ROUND.toNanos()) {
                heard.get().next().ifPresent(found);
            }
            heard.get().unlisten();
            // Long enough for a thread that waits for this connection to get it.
            return Duration.ofMillis(1);
        } catch (SQLException | RuntimeException e) {
            // It may still be listening, and its pool may not have seen the failure.
            session.abort();
            throw e;
        } finally {
            borrowed = null;
        }
    }

    void stop() {
        stopped = true;
        if (Thread.currentThread().equals(thread)) {
            return;
        }
        LockSupport.unpark(thread);
        if (!Databases.awaitEnd(thread, RETRY)) {
            Session stuck = borrowed;
            if (stuck != null) {
                stuck.abort();
            }
            thread.interrupt();
            Databases.awaitEnd(thread, ROUND);
        }
    }
}
