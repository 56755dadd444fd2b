package dev.millrace.scheduler.store.internal.records;

import dev.millrace.scheduler.store.internal.sql.Fields;
import dev.millrace.scheduler.store.internal.sql.Session;
import dev.millrace.scheduler.store.internal.sql.Sql;
import dev.millrace.scheduler.store.internal.sql.Table;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** Entries of several attempts, written in one transaction. Writing it again after a commit changes nothing. */
final class Batch {
    private static final Table<Tally> TALLIES = Table.<Tally>named("millrace_log")
            .number("attempt_id", tally -> tally.attempt)
            .number("last_position", tally -> tally.position)
            .number("lines", tally -> tally.lines)
            .number("dropped", tally -> tally.dropped)
            .text("batch", tally -> tally.batch);

    private final String id = UUID.randomUUID().toString();
    private final Map<Long, List<Work.Entries>> byAttempt;
    private final Bounds bounds;

    private static final class Tally {
        final long attempt;
        long position;
        long lines;
        long dropped;
        String batch;

        Tally(Fields row) throws SQLException {
            attempt = row.number();
            position = row.number();
            lines = row.number();
            dropped = row.number();
            batch = row.text();
        }
    }

    Batch(List<Work.Entries> work, Bounds bounds) {
        this.byAttempt = work.stream()
                .collect(Collectors.groupingBy(entries -> entries.target().attempt()));
        this.bounds = bounds;
    }

    /** Gives the number of rows that it changed. */
    long write(Session session) throws SQLException {
        List<Sql> statements = new ArrayList<>();
        List<Rows.Placed<Entry>> rows = new ArrayList<>();
        List<Tally> tallies = lock(session);
        for (Tally tally : tallies) {
            if (tally.dropped > 0) {
                // The line that counts what was dropped moves to the end.
                statements.add(Sql.of(
                        "delete from millrace_log_line where attempt_id = ? and position = ?",
                        tally.attempt,
                        tally.position));
            }
            place(tally, rows);
        }
        statements.addAll(Rows.inserts(session.dialect(), rows));
        if (!tallies.isEmpty()) {
            statements.add(TALLIES.upsert(session.dialect(), tallies, 1));
        }
        return session.send(statements);
    }

    /** An attempt that has been pruned gets no tally, and so no rows that nothing would ever delete. */
    private List<Tally> lock(Session session) throws SQLException {
        Object attempts = byAttempt.keySet().stream().mapToLong(Long::longValue).toArray();
        String among = session.dialect().isAmong();
        List<Tally> tallies = new ArrayList<>();
        session.send(List.of(
                Sql.of(
                        "insert into millrace_log (" + TALLIES.columns()
                                + ") select id, 0, 0, 0, '' from millrace_attempt where id" + among
                                + " order by id on conflict do nothing",
                        attempts),
                Sql.of(
                                TALLIES.select() + " where attempt_id" + among + " and batch <> ? order by attempt_id"
                                        + session.dialect().pick(" for update", ""),
                                attempts,
                                id)
                        .into(tallies, Tally::new)));
        return tallies;
    }

    private void place(Tally tally, List<Rows.Placed<Entry>> rows) {
        tally.batch = id;
        for (Work.Entries work : byAttempt.getOrDefault(tally.attempt, List.of())) {
            tally.dropped += work.dropped();
            for (Entry entry : work.entries()) {
                boolean counts = entry instanceof Entry.Line line && !line.isResult();
                if (counts && tally.lines >= bounds.lines()) {
                    tally.dropped++;
                } else {
                    tally.lines += counts ? 1 : 0;
                    rows.add(new Rows.Placed<>(tally.attempt, ++tally.position, entry));
                }
            }
        }
        if (tally.dropped > 0) {
            String text = tally.lines >= bounds.lines()
                    ? tally.dropped + " lines were dropped, past the limit maxLines of " + bounds.lines() + "."
                    : tally.dropped
                            + " lines or results were dropped while the run log was away, past the limit maxBacklog of "
                            + bounds.backlog() + ".";
            rows.add(new Rows.Placed<>(
                    tally.attempt, ++tally.position, new Entry.Line(Instant.now(), Level.WARNING, text, true)));
        }
    }
}
