package dev.millrace.load.jdbc;

import dev.millrace.data.Row;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;

/** Sends rows by COPY. */
final class PostgresCopy implements Inserter {
    private static final int PIECE_BYTES = 128 * 1024;

    private final CopyManager copies;
    private final CopyFormat format;
    private final String sql;
    private final CopyBuffer now = new CopyBuffer();
    private final CopyBuffer next = new CopyBuffer();

    /** The rest of a COPY, which gives the number of rows that the server stored. */
    interface Ending {
        long end() throws SQLException;
    }

    PostgresCopy(Target target, Connection connection) throws SQLException {
        this.copies = connection.unwrap(PGConnection.class).getCopyAPI();
        this.format = BinaryCopy.of(target.columns()).orElseGet(() -> new TextCopy(target.columns()));
        this.sql =
                "copy " + target.sqlName() + " " + target.columnList() + " from stdin (format " + format.name() + ")";
    }

    /** False if the application's pool hides the driver's connection, or the driver is in another class loader. */
    static boolean isAvailable(Connection connection) throws SQLException {
        try {
            return connection.isWrapperFor(PGConnection.class);
        } catch (NoClassDefFoundError e) {
            return false;
        }
    }

    @Override
    public long insert(List<Row> rows) throws SQLException {
        encode(rows, now);
        return begin(now).end();
    }

    /** A COPY that is left open while the source is slow would count against the server's limit on a statement's time. */
    boolean mayStayOpen(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet limit = statement.executeQuery("select current_setting('statement_timeout')")) {
            return limit.next() && limit.getString(1).equals("0");
        }
    }

    /** Makes the last of some rows ready for {@link #begin()}, while it is in the processor's cache. */
    void prepareLast(List<Row> rows) {
        if (rows.size() == 1) {
            next.clear();
            format.start(next);
        }
        format.write(rows.get(rows.size() - 1), next);
    }

    /** Sends the prepared rows without waiting for the answer. The connection can do nothing else until the ending. */
    Ending begin() throws SQLException {
        format.end(next);
        return begin(next);
    }

    private void encode(List<Row> rows, CopyBuffer buffer) {
        buffer.clear();
        format.start(buffer);
        for (Row row : rows) {
            format.write(row, buffer);
        }
        format.end(buffer);
    }

    private Ending begin(CopyBuffer buffer) throws SQLException {
        CopyIn copy = copies.copyIn(sql);
        orCancel(copy, () -> {
            // The server takes a whole message before it reads a row of it.
            for (int at = 0; at < buffer.size(); at += PIECE_BYTES) {
                copy.writeToCopy(buffer.array(), at, Math.min(PIECE_BYTES, buffer.size() - at));
            }
            copy.flushCopy();
            return 0;
        });
        return () -> orCancel(copy, copy::endCopy);
    }

    private static long orCancel(CopyIn copy, Ending work) throws SQLException {
        try {
            return work.end();
        } catch (SQLException | RuntimeException | Error e) {
            cancel(copy, e);
            throw e;
        }
    }

    /** A COPY that is left open blocks the connection, even against a rollback. */
    private static void cancel(CopyIn copy, Throwable cause) {
        try {
            if (copy.isActive()) {
                copy.cancelCopy();
            }
        } catch (SQLException e) {
            cause.addSuppressed(e);
        }
    }
}
