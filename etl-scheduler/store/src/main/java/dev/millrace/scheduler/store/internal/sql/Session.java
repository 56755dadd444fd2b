package dev.millrace.scheduler.store.internal.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A borrowed connection. It is in auto-commit mode and transactions are begun in SQL, since only so can they be given
 * their mode without a round trip, whatever the pool's settings. Closing rolls back, and restores those settings.
 */
public final class Session implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Session.class);
    private static final long PAUSE_NANOS = Duration.ofMillis(5).toNanos();

    private final Connection connection;
    private final Dialect dialect;
    private final boolean autoCommit;
    private final int networkTimeout;
    private boolean inTransaction;

    Session(Connection connection, Dialect dialect, Duration silence) throws SQLException {
        this.connection = connection;
        this.dialect = dialect;
        this.autoCommit = connection.getAutoCommit();
        this.networkTimeout = dialect == Dialect.POSTGRESQL ? connection.getNetworkTimeout() : 0;
        if (dialect == Dialect.POSTGRESQL) {
            connection.setNetworkTimeout(Runnable::run, millis(silence));
        }
        connection.setAutoCommit(true);
    }

    /** As a time-out, for which zero would mean none. */
    public static int millis(Duration time) {
        return time.compareTo(Duration.ofMillis(Integer.MAX_VALUE)) > 0
                ? Integer.MAX_VALUE
                : (int) Math.max(1, time.toMillis());
    }

    public Dialect dialect() {
        return dialect;
    }

    public Connection connection() {
        return connection;
    }

    public <T> List<T> query(String text, Fields.Reader<T> reader, @Nullable Object... arguments) throws SQLException {
        List<T> rows = new ArrayList<>();
        execute(List.of(Sql.of(text, arguments).into(rows, reader)));
        return List.copyOf(rows);
    }

    public <T> Optional<T> first(String text, Fields.Reader<T> reader, @Nullable Object... arguments)
            throws SQLException {
        return query(text, reader, arguments).stream().findFirst();
    }

    /** Gives the number of rows that it changed. */
    public long update(String text, @Nullable Object... arguments) throws SQLException {
        return send(Sql.of(text, arguments));
    }

    public long send(Sql statement) throws SQLException {
        return execute(List.of(statement));
    }

    /** Runs statements in order, on PostgreSQL in one round trip. Gives the number of rows that they changed. */
    public long send(List<Sql> statements) throws SQLException {
        if (dialect == Dialect.POSTGRESQL && !statements.isEmpty()) {
            return execute(statements);
        }
        long changed = 0;
        for (Sql statement : statements) {
            changed += send(statement);
        }
        return changed;
    }

    /**
     * Begins a transaction that may write, and runs its first statements.
     *
     * @param patience on PostgreSQL how long it may be idle, and on SQLite how long to wait for other writers
     */
    public void begin(Duration patience, List<Sql> first) throws SQLException {
        inTransaction = true;
        List<Sql> statements = new ArrayList<>();
        if (dialect == Dialect.POSTGRESQL) {
            statements.add(Sql.of("begin isolation level read committed"));
            statements.add(Sql.of("set local idle_in_transaction_session_timeout = " + millis(patience)));
        } else {
            sendWhenFree(Sql.of("begin immediate"), patience);
        }
        statements.addAll(first);
        send(statements);
    }

    /** Tries again while SQLite is busy, whatever busy time-out the connection has. */
    public void sendWhenFree(Sql statement, Duration patience) throws SQLException {
        long start = System.nanoTime();
        while (true) {
            try {
                send(statement);
                return;
            } catch (SQLException e) {
                if (!Failures.isBusy(e)
                        || Duration.ofNanos(System.nanoTime() - start).compareTo(patience) > 0
                        || Thread.currentThread().isInterrupted()) {
                    throw e;
                }
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        }
    }

    /** Runs the last statements, and commits. */
    public void commit(List<Sql> last) throws SQLException {
        List<Sql> statements = new ArrayList<>(last);
        statements.add(Sql.of("commit"));
        send(statements);
        inTransaction = false;
    }

    public void rollBack() throws SQLException {
        send(Sql.of("rollback"));
        inTransaction = false;
    }

    private long execute(List<Sql> statements) throws SQLException {
        String text = statements.stream().map(Sql::text).collect(Collectors.joining(";\n"));
        try (PreparedStatement prepared = connection.prepareStatement(text)) {
            if (statements.get(0).executions().size() != 1) {
                for (List<@Nullable Object> arguments : statements.get(0).executions()) {
                    bind(prepared, 0, arguments);
                    prepared.addBatch();
                }
                return Arrays.stream(prepared.executeBatch()).asLongStream().sum();
            }
            int bound = 0;
            for (Sql statement : statements) {
                bound = bind(prepared, bound, statement.executions().get(0));
            }
            long changed = 0;
            for (int i = 0; i < statements.size(); i++) {
                if (i == 0 ? prepared.execute() : prepared.getMoreResults()) {
                    read(prepared, statements.get(i).reader());
                } else {
                    changed += Math.max(0, prepared.getUpdateCount());
                }
            }
            return changed;
        }
    }

    private void read(PreparedStatement prepared, Sql.@Nullable RowTaker reader) throws SQLException {
        try (ResultSet result = prepared.getResultSet()) {
            while (result.next()) {
                if (reader != null) {
                    reader.take(new Fields(result, dialect));
                }
            }
        }
    }

    private int bind(PreparedStatement prepared, int bound, List<@Nullable Object> arguments) throws SQLException {
        int index = bound;
        for (Object argument : arguments) {
            Object value = Values.plain(argument);
            index++;
            if (value == null) {
                prepared.setNull(index, Types.OTHER);
            } else if (value instanceof Instant at) {
                prepared.setObject(
                        index, dialect == Dialect.POSTGRESQL ? at.atOffset(ZoneOffset.UTC) : Values.sortable(at));
            } else if (value instanceof long[] numbers && dialect == Dialect.SQLITE) {
                prepared.setString(index, Arrays.toString(numbers));
            } else {
                prepared.setObject(index, value);
            }
        }
        return index;
    }

    /** Cuts the connection, also from another thread, so that no pool lends it again. */
    public void abort() {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException | RuntimeException e) {
            LOG.debug("Cannot abort a connection to the run log", e);
        }
    }

    @Override
    public void close() {
        try (connection) {
            restore();
        } catch (SQLException | RuntimeException e) {
            LOG.debug("Cannot give back a connection to the run log", e);
        }
    }

    private void restore() throws SQLException {
        if (inTransaction) {
            try {
                rollBack();
            } catch (SQLException e) {
                // SQLite refuses only where it has no transaction, and ignores this.
                abort();
            }
        }
        connection.setAutoCommit(autoCommit);
        if (dialect == Dialect.POSTGRESQL) {
            connection.setNetworkTimeout(Runnable::run, networkTimeout);
        }
    }
}
