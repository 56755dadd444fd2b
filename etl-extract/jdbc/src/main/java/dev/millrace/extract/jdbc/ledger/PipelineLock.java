package dev.millrace.extract.jdbc.ledger;

import dev.millrace.data.MillraceException;
import dev.millrace.data.Names;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The lock on a pipeline's row. It is taken by an UPDATE, which every database makes others wait for. */
record PipelineLock(Statements sql, String pipeline) {
    /** Some databases make a waiter start over each time that the holder commits. */
    private static final int ATTEMPTS = 1000;

    private static final String CONFLICT = "40001";
    private static final String LOCKS = "select [locks] from [millrace_pipeline] where [pipeline_key] = ?";

    /** Adds the pipeline's row, unless it is there or a rival adds it first. */
    void register() {
        try {
            if (!sql.exists(LOCKS, key())) {
                insert();
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    void take() {
        try {
            // Only the caller can have chosen a level at which the ledger is read as it was before the lock.
            boolean snapshot = sql.database().isCallers()
                    && sql.transaction().connection().getTransactionIsolation() > Connection.TRANSACTION_READ_COMMITTED;
            long before = snapshot ? sql.number(LOCKS, key()) : 0;
            if (!update()) {
                insert();
                if (!update()) {
                    throw stale(null);
                }
            }
            if (snapshot && sql.number(LOCKS, key()) != before + 1) {
                throw stale(null);
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Locks the row unless another holds it. {@link #take} then doesn't wait. */
    boolean tryTake() {
        return sql.exists(LOCKS + " for update skip locked", key());
    }

    private boolean update() throws SQLException {
        sql.database().dialect().rowLockClause().ifPresent(clause -> sql.exists(LOCKS + clause, key()));
        for (int attempt = 1; ; attempt++) {
            try {
                return sql.tryUpdate(
                                "update [millrace_pipeline] set [locks] = [locks] + 1 where [pipeline_key] = ?", key())
                        > 0;
            } catch (SQLException e) {
                if (!CONFLICT.equals(e.getSQLState())
                        || sql.database().dialect().isLockTimeout(e)
                        || attempt == ATTEMPTS) {
                    throw e;
                } else if (sql.database().isCallers()) {
                    throw stale(e);
                }
            }
        }
    }

    private void insert() throws SQLException {
        sql.transaction()
                .attempt(() -> sql.tryUpdate(
                        "insert into [millrace_pipeline] ([pipeline_key], [locks], [about]) values (?, 0, ?)",
                        key(),
                        Stored.ofPipeline(pipeline)));
    }

    private String key() {
        return Stored.key(pipeline);
    }

    private MillraceException failure(SQLException error) {
        return sql.database().failure("lock pipeline " + Names.quote(pipeline), error);
    }

    private MillraceException stale(@Nullable SQLException cause) {
        return new MillraceException(
                "Cannot lock pipeline " + Names.quote(pipeline) + " in " + sql.database()
                        + ": another run has changed its ledger, and this transaction cannot see how. Run again in a"
                        + " new transaction, best at READ COMMITTED.",
                cause);
    }
}
