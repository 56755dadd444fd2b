package dev.millrace.scheduler.store.internal.records;

import dev.millrace.data.MillraceException;
import dev.millrace.scheduler.store.internal.sql.Database;
import dev.millrace.scheduler.store.internal.sql.Fields;
import dev.millrace.scheduler.store.internal.sql.Session;
import dev.millrace.scheduler.store.internal.sql.Sql;
import dev.millrace.scheduler.store.internal.tables.Tables;
import dev.millrace.scheduler.store.internal.turn.SqlCoordination;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** The lease by which others can tell that this process's plain runs are still going, and the end of those that are not. */
final class Presence {
    static final Duration RENEWAL = Duration.ofSeconds(5);

    private static final Duration LEASE = Duration.ofSeconds(60);
    private static final String LOST =
            "Its process ended or lost touch with the run log. What it had committed by then stays.";

    private final String owner = "pipeline-" + ProcessHandle.current().pid() + "-"
            + UUID.randomUUID().toString().substring(0, 8);
    private final Database database;
    private final SqlCoordination coordination;
    private final AtomicInteger open = new AtomicInteger();
    private volatile boolean leased;
    private volatile long renewedAt;

    Presence(Database database, SqlCoordination coordination) {
        this.database = database;
        this.coordination = coordination;
    }

    String owner() {
        return owner;
    }

    void runOpened() {
        open.incrementAndGet();
    }

    void runClosed() {
        open.decrementAndGet();
    }

    /** Makes sure of a lease that has most of its time left. */
    void hold() {
        if (!leased || System.nanoTime() - renewedAt > RENEWAL.toNanos()) {
            long now = System.nanoTime();
            coordination.renew(owner, LEASE);
            renewedAt = now;
            leased = true;
        }
    }

    void renewIfDue() {
        if (leased && open.get() > 0) {
            quietly("renew the lease of running pipelines", this::hold);
        }
    }

    void leave() {
        if (leased) {
            leased = false;
            quietly("end the lease of running pipelines", () -> coordination.resign(owner));
        }
    }

    /** Fails the plain runs whose lease has run out. One that proves to be alive puts its own result in their place. */
    void endAbandoned() {
        if (database.read("look for abandoned runs", Presence::abandoned).length > 0) {
            quietly("end abandoned runs", () -> database.write("end abandoned runs", Scribe.PATIENCE, Presence::end));
        }
    }

    private static long[] abandoned(Session session) throws SQLException {
        return session
                .query(
                        "select id from millrace_run r where " + Tables.UNFINISHED
                                + " and kind = 'pipeline' and not exists"
                                + " (select 1 from millrace_attempt a join millrace_lease l on l.instance = a.owner"
                                + " where a.run_id = r.id and l.expires_at > "
                                + session.dialect().now() + ")",
                        Fields::number)
                .stream()
                .mapToLong(Long::longValue)
                .toArray();
    }

    private static long end(Session session) throws SQLException {
        Object runs = abandoned(session);
        String ended = ", ended_at = " + session.dialect().now();
        String among = session.dialect().isAmong() + " and state = 'running'";
        return session.send(List.of(
                Sql.of("update millrace_run set state = 'failed'" + ended + " where id" + among, runs),
                Sql.of(
                        "update millrace_task set state = 'failed', owner = null, losses = 1, reason = ?" + ended
                                + " where run_id" + among,
                        LOST,
                        runs),
                Sql.of(
                        "update millrace_attempt set state = 'lost', reason = ?" + ended + " where run_id" + among,
                        LOST,
                        runs)));
    }

    private static void quietly(String action, Runnable work) {
        try {
            work.run();
        } catch (MillraceException e) {
            // A reader may lack the right to write, and an outage is reported by the writes that it holds up.
            Scribe.LOG.debug("Cannot {}", action, e);
        }
    }
}
