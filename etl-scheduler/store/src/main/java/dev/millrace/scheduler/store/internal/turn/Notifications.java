package dev.millrace.scheduler.store.internal.turn;

import dev.millrace.scheduler.store.internal.sql.Fields;
import dev.millrace.scheduler.store.internal.sql.Session;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/** PostgreSQL's word of a new revision. This alone uses the driver's classes, which users of SQLite need not have. */
final class Notifications {
    /** A channel belongs to a whole database, so it is named after the table: another schema may hold another log. */
    private static final String CHANNEL = "'millrace_' || tableoid::text";

    /** Follows the update of the turn's row. */
    static final String NOTIFY = " returning pg_notify(" + CHANNEL + ", revision::text)";

    private static final Pattern REVISION = Pattern.compile("\\d{1,18}");
    private static final int WAIT_MILLIS = 50;

    private final Session session;
    private final PGConnection driver;
    private final String channel;

    private Notifications(Session session, PGConnection driver, String channel) {
        this.session = session;
        this.driver = driver;
        this.channel = channel;
    }

    /** Empty where a pool hides the driver's connection, or the driver is another. */
    static Optional<Notifications> listen(Session session) throws SQLException {
        PGConnection driver;
        try {
            driver = session.connection().unwrap(PGConnection.class);
        } catch (SQLException | NoClassDefFoundError e) {
            return Optional.empty();
        }
        String channel = session.first("select " + CHANNEL + " from millrace_turn", Fields::text)
                .orElseThrow();
        session.update("listen " + channel);
        return Optional.of(new Notifications(session, driver, channel));
    }

    /** The highest revision that is heard of within a moment. */
    OptionalLong next() throws SQLException {
        return Stream.ofNullable(driver.getNotifications(WAIT_MILLIS))
                .flatMap(Arrays::stream)
                .filter(heard -> heard.getName().equals(channel)
                        && REVISION.matcher(heard.getParameter()).matches())
                .mapToLong(heard -> Long.parseLong(heard.getParameter()))
                .max();
    }

    void unlisten() throws SQLException {
        session.update("unlisten " + channel);
        // The driver would keep the last ones for the connection's next user.
        driver.getNotifications(-1);
    }
}
