package dev.millrace.scheduler.store.internal.sql;

import dev.millrace.data.ModelException;
import dev.millrace.data.Texts;
import dev.millrace.run.Context;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Connects to a URL for a pool. Nothing that leaves it shows a secret. */
final class Address implements DataSource {
    private static final String POSTGRES = "jdbc:postgresql:";
    private static final String SQLITE = "jdbc:sqlite:";
    private static final int LOGIN_SECONDS = 10;

    private final String url;
    private final String place;
    private final dev.millrace.run.Connection given;
    private final Properties properties = new Properties();
    private final AtomicReference<@Nullable Connection> ahead = new AtomicReference<>();

    private Address(String url, String place, dev.millrace.run.Connection given) {
        this.url = url;
        this.place = place;
        this.given = given;
        if (url.startsWith(POSTGRES)) {
            properties.setProperty("ApplicationName", "Millrace run log");
            properties.setProperty("socketTimeout", String.valueOf(LOGIN_SECONDS));
            properties.setProperty("tcpKeepAlive", "true");
        } else {
            properties.setProperty("busy_timeout", "1000");
            properties.setProperty("jdbc.get_generated_keys", "false");
        }
        given.extra().forEach((name, value) -> properties.setProperty(name, Texts.of(value)));
        given.login().ifPresent(login -> properties.setProperty("user", login));
        given.password().ifPresent(password -> properties.setProperty("password", password));
    }

    static Address of(String text) {
        var given = dev.millrace.run.Connection.of(text);
        String name = given.schema().orElse("");
        String url = switch (given.type().replaceFirst("\\+.*", "")) {
            case "jdbc" -> given.url().orElse("");
            case "postgres", "postgresql", "postgrespro" ->
                POSTGRES + "//" + server(given) + "/" + URLEncoder.encode(name, StandardCharsets.UTF_8);
            case "sqlite" ->
                SQLITE
                        + given.host()
                                .map(host -> name.isEmpty() ? host : host + "/" + name)
                                .orElse(name);
            default -> "";
        };
        if (!url.startsWith(POSTGRES) && !url.startsWith(SQLITE)) {
            // The text isn't quoted: it may be a secret that was given in the wrong place.
            throw new ModelException("A run log can be kept in PostgreSQL or SQLite. Give a URL such as"
                    + " jdbc:postgresql://host/database or jdbc:sqlite:millrace.db.");
        } else if (url.matches("(?s)jdbc:postgresql://[^/?]*:[^?]*@.*")) {
            throw new ModelException("A JDBC URL takes its login at the end, as ?user=NAME&password=SECRET.");
        }
        return new Address(url, given.toString(), given);
    }

    private static String server(dev.millrace.run.Connection given) {
        String host =
                given.host().orElseThrow(() -> new ModelException("The run log's address " + given + " has no host."));
        return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":"
                + given.port().orElse(5432);
    }

    static Address ofFile(Path file, String synchronous) {
        // As a URI, so that a question mark in its name starts no settings.
        String url = SQLITE + file.toUri();
        return new Address(
                url, file.toString(), dev.millrace.run.Connection.of(url).withExtra("synchronous", synchronous));
    }

    boolean isInMemory() {
        return url.matches("jdbc:sqlite:((file:)?:memory:)?(\\?.*)?|jdbc:sqlite:.*[?&]mode=memory(&.*)?");
    }

    /** Makes the pool's first connection, so that a wrong login fails at once and in the driver's words. */
    void connectAhead() throws SQLException {
        ahead.set(getConnection());
    }

    @Override
    public Connection getConnection() throws SQLException {
        Connection made = ahead.getAndSet(null);
        if (made != null) {
            return made;
        }
        try {
            return driver().connect(url, properties);
        } catch (SQLException | RuntimeException e) {
            Context context = Context.create(Map.of()).withConnection("run_log", given);
            // A context hides the secrets that it has given out.
            context.requireConnection("run_log");
            Throwable hidden = context.redact(e);
            throw hidden instanceof SQLException failure ? failure : new SQLException(hidden.getMessage(), hidden);
        }
    }

    private Driver driver() throws SQLException {
        try {
            // Without the parameters, since a driver may log a URL that it cannot parse.
            return DriverManager.getDriver(url.replaceFirst("(?s)\\?.*", ""));
        } catch (SQLException e) {
            throw new SQLException(
                    "no JDBC driver takes this URL. Check its form, and that "
                            + (url.startsWith(POSTGRES) ? "org.postgresql:postgresql" : "org.xerial:sqlite-jdbc")
                            + " is on the class path",
                    e);
        }
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public int getLoginTimeout() {
        // The pool only uses it as the time that closing waits for a connection in the making.
        return 2;
    }

    @Override
    public void setLoginTimeout(int seconds) {}

    @Override
    public void setLogWriter(PrintWriter out) {}

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return null;
    }

    @Override
    public java.util.logging.Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return false;
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public String toString() {
        return place;
    }
}
