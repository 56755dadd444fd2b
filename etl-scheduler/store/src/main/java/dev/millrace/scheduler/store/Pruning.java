package dev.millrace.scheduler.store;

import dev.millrace.scheduler.store.internal.schema.Schema;
import dev.millrace.scheduler.store.internal.sql.Database;
import dev.millrace.scheduler.store.internal.sql.Fields;
import dev.millrace.scheduler.store.internal.sql.Session;
import dev.millrace.scheduler.store.internal.sql.Sql;
import dev.millrace.scheduler.store.internal.tables.Tables;
import dev.millrace.scheduler.store.internal.turn.SqlCoordination;
import dev.millrace.scheduler.store.internal.turn.SqlTurn;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Deletes old runs, a few in each turn. It takes the turn since a finished run can be cleared, and so come back to life,
 * at any moment.
 */
final class Pruning {
    private static final int PAGE = 1000;
    private static final int MOST_RUNS_A_TURN = 250;
    private static final int ROWS_A_TURN = 5000;

    /** Past a limit, and nothing that a scheduler may still look up. */
    private static final String EXPIRED =
            "not " + Tables.UNFINISHED + " and (coalesce(ended_at, queued_at) < ? or id <= ?)";

    /** The last on the schedule, or the one on whose tasks an unfinished run may depend. */
    private static final String PREDECESSOR = "select id from millrace_run where dag_id = ? and " + Tables.ON_SCHEDULE
            + " and interval_start <= ? order by interval_start desc, id desc limit 1";

    private final Database database;
    private final SqlCoordination coordination;
    private final Retention retention;
    private final Instant cutOff;
    private int runsATurn = 1;

    Pruning(Database database, SqlCoordination coordination, Retention retention) {
        this.database = database;
        this.coordination = coordination;
        this.retention = retention;
        this.cutOff = retention.cutOff();
    }

    long run() {
        List<String> dags = retention
                .onlyDag()
                .map(List::of)
                .orElseGet(() -> database.read(
                        "find the runs to prune",
                        session -> session.query("select distinct dag_id from millrace_run", Fields::text)));
        return dags.stream().mapToLong(this::prune).sum();
    }

    private long prune(String dag) {
        long surplus = database.read("find the runs to prune", session -> newestSurplus(session, dag));
        long pruned = 0;
        List<Long> page = expiredAfter(Long.MIN_VALUE, dag, surplus);
        while (!page.isEmpty()) {
            int from = 0;
            while (from < page.size()) {
                List<Long> some = page.subList(from, Math.min(page.size(), from + runsATurn));
                try (SqlTurn turn = coordination.takeTurn(Database.PATIENCE)) {
                    pruned += turn.write(
                            "prune runs", session -> delete(session, stillExpired(session, dag, some, surplus)));
                    turn.commit();
                }
                from += some.size();
            }
            page = expiredAfter(page.get(page.size() - 1), dag, surplus);
        }
        return pruned;
    }

    /** The id of the newest finished run that is one too many. */
    private long newestSurplus(Session session, String dag) throws SQLException {
        if (retention.runs().isEmpty()) {
            return Long.MIN_VALUE;
        }
        return session.first(
                        "select id from millrace_run where dag_id = ? and not " + Tables.UNFINISHED
                                + " order by id desc limit 1 offset ?",
                        Fields::number,
                        dag,
                        retention.runs())
                .orElse(Long.MIN_VALUE);
    }

    private List<Long> expiredAfter(long id, String dag, long surplus) {
        return database.read(
                "find the runs to prune",
                session -> session.query(
                        "select id from millrace_run where dag_id = ? and id > ? and " + EXPIRED + " order by id limit "
                                + PAGE,
                        Fields::number,
                        dag,
                        id,
                        cutOff,
                        surplus));
    }

    private long[] stillExpired(Session session, String dag, List<Long> candidates, long surplus) throws SQLException {
        Set<Long> spared = new HashSet<>(session.query(PREDECESSOR, Fields::number, dag, Instant.MAX));
        List<Sql> lookUps = new ArrayList<>();
        for (Instant start : session.query(
                "select interval_start from millrace_run where " + Tables.UNFINISHED + " and dag_id || '' = ?",
                Fields::instant,
                dag)) {
            lookUps.add(Sql.of(PREDECESSOR, dag, start.minusNanos(1)).into(spared, Fields::number));
        }
        for (int from = 0; from < lookUps.size(); from += PAGE) {
            session.send(lookUps.subList(from, Math.min(lookUps.size(), from + PAGE)));
        }
        long[] ids = candidates.stream()
                .filter(id -> !spared.contains(id))
                .mapToLong(Long::longValue)
                .toArray();
        return session
                .query(
                        "select id from millrace_run r where id"
                                + session.dialect().isAmong() + " and " + EXPIRED
                                + " and not exists (select 1 from millrace_run where id = r.parent_id and "
                                + Tables.UNFINISHED + ")",
                        Fields::number,
                        ids,
                        cutOff,
                        surplus)
                .stream()
                .mapToLong(Long::longValue)
                .toArray();
    }

    private int delete(Session session, long[] runs) throws SQLException {
        String among = session.dialect().isAmong();
        long[] attempts =
                session
                        .query("select id from millrace_attempt where run_id" + among, Fields::number, (Object) runs)
                        .stream()
                        .mapToLong(Long::longValue)
                        .toArray();
        List<Sql> statements = new ArrayList<>();
        statements.add(Sql.of(
                "update millrace_turn set pruned_revision = "
                        + session.dialect().pick("greatest", "max")
                        + "(pruned_revision, (select coalesce(max(revision + 0), 0) from millrace_run where id" + among
                        + ")) where id = 1",
                (Object) runs));
        for (String table : Schema.OF_ATTEMPTS) {
            statements.add(Sql.of("delete from " + table + " where attempt_id" + among, (Object) attempts));
        }
        statements.add(Sql.of("delete from millrace_attempt where run_id" + among, (Object) runs));
        statements.add(Sql.of("delete from millrace_task where run_id" + among, (Object) runs));
        statements.add(Sql.of("delete from millrace_run where id" + among, (Object) runs));
        long rows = session.send(statements);
        if (runs.length > 0) {
            // Runs differ a thousandfold in size, so the next turn takes as many as would have suited this one.
            long fitting = (long) ROWS_A_TURN * runs.length / rows;
            runsATurn = (int) Math.max(1, Math.min(fitting, Math.min(4 * runsATurn, MOST_RUNS_A_TURN)));
        }
        return runs.length;
    }
}
