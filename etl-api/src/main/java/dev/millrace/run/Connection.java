package dev.millrace.run;

import dev.millrace.data.ModelException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a system that a model names by id. Immutable. Its text never shows a secret.
 *
 * <pre>{@code
 * Connection.of("postgres://etl:secret@db:5432/dwh?sslmode=require");
 * Connection.to("sftp", "files.example.com").withLogin("etl", password);
 * }</pre>
 */
public final class Connection {
    private static final Fields JDBC = new Fields("jdbc", "", 0, "", "", "", Map.of());

    private final @Nullable String url;
    private final @Nullable DataSource dataSource;
    private final Fields fields;

    /** An empty text, or port 0, is one that is not set. */
    record Fields(
            String type,
            String host,
            int port,
            String login,
            String password,
            String schema,
            Map<String, Object> extra) {
        Fields {
            // A URI's scheme cannot hold the underscore of a type's name.
            type = type.toLowerCase(Locale.ROOT).replace('-', '_');
            type = type.equals("postgresql") ? "postgres" : type;
        }

        @Override
        public String toString() {
            return (host.contains("://") ? bare(host) : type + "://" + host)
                    + (port == 0 ? "" : ":" + port)
                    + (schema.isEmpty() ? "" : "/" + schema);
        }
    }

    private Connection(@Nullable String url, @Nullable DataSource dataSource, Fields fields) {
        this.url = url;
        this.dataSource = dataSource;
        this.fields = fields;
    }

    /**
     * A JDBC URL, or a connection in Airflow's URI or JSON form.
     *
     * @throws ModelException if it is malformed; the message doesn't quote it
     */
    public static Connection of(String url) {
        if (isJson(url)) {
            return ConnectionJson.read(url);
        }
        return isJdbcUrl(url) || !url.contains("://")
                ? new Connection(url, null, JDBC)
                : of(url, ConnectionUri.read(url));
    }

    /** Refuses a text of no form at once, since it may be a secret that was stored under the wrong name. */
    static Connection ofKnownForm(String text) {
        if (!isJson(text) && !isJdbcUrl(text) && !text.contains("://")) {
            throw new ModelException("A connection must be a JDBC URL, a URI such as type://host, or a JSON object.");
        }
        return of(text);
    }

    /** Airflow keeps a JDBC URL as the host of a connection of the type {@code jdbc}. */
    static Connection of(@Nullable String uri, Fields given) {
        if (!given.type.equals(JDBC.type) || given.host.isEmpty()) {
            return new Connection(uri, null, given);
        }
        return new Connection(
                given.host,
                null,
                new Fields(given.type, "", given.port, given.login, given.password, given.schema, given.extra));
    }

    private static boolean isJson(String text) {
        return text.stripLeading().startsWith("{");
    }

    private static boolean isJdbcUrl(String text) {
        return text.startsWith("jdbc:") && !text.startsWith("jdbc://");
    }

    /** The application's own pool, which Millrace borrows from and never closes. */
    public static Connection of(DataSource dataSource) {
        return new Connection(null, dataSource, JDBC);
    }

    /** A server of a type such as {@code sftp}, {@code imaps} or {@code postgres}. */
    public static Connection to(String type, String host) {
        return of(null, new Fields(type, host, 0, "", "", "", Map.of()));
    }

    public Connection withPort(int port) {
        return with(
                new Fields(fields.type, fields.host, port, fields.login, fields.password, fields.schema, fields.extra));
    }

    public Connection withLogin(String login, String password) {
        return with(new Fields(fields.type, fields.host, fields.port, login, password, fields.schema, fields.extra));
    }

    public Connection withSchema(String schema) {
        return with(
                new Fields(fields.type, fields.host, fields.port, fields.login, fields.password, schema, fields.extra));
    }

    /** With one more setting, as plain data. Those named like an annotation are its default on this connection. */
    public Connection withExtra(String name, Object value) {
        Map<String, Object> extra = new LinkedHashMap<>(fields.extra);
        extra.put(name, value);
        return with(
                new Fields(fields.type, fields.host, fields.port, fields.login, fields.password, fields.schema, extra));
    }

    private Connection with(Fields changed) {
        return new Connection(url, dataSource, changed);
    }

    /** In lower case, with _ for - and {@code postgres} for {@code postgresql}; {@code jdbc} for a JDBC URL or a {@code DataSource}. */
    public String type() {
        return fields.type;
    }

    public Optional<String> host() {
        return set(fields.host);
    }

    public OptionalInt port() {
        return fields.port == 0 ? OptionalInt.empty() : OptionalInt.of(fields.port);
    }

    public Optional<String> login() {
        return set(fields.login);
    }

    public Optional<String> password() {
        return set(fields.password);
    }

    /** The database, or whatever else follows the host. */
    public Optional<String> schema() {
        return set(fields.schema);
    }

    /** Further settings, which may hold secrets. */
    public Map<String, Object> extra() {
        return Collections.unmodifiableMap(fields.extra);
    }

    /** The URL, with any secret that it holds. */
    public Optional<String> url() {
        return Optional.ofNullable(url);
    }

    Optional<String> jdbcUrl() {
        return url().filter(text -> fields.type.equals(JDBC.type));
    }

    /**
     * Airflow's JSON form, secrets included, which {@link #of(String)} reads as an equal connection.
     *
     * @throws ModelException if this is a {@code DataSource}, or its extra is not plain data
     */
    public String toJson() {
        if (dataSource != null) {
            throw new ModelException("A DataSource cannot be written as JSON.");
        }
        return ConnectionJson.write(this);
    }

    public Optional<DataSource> dataSource() {
        return Optional.ofNullable(dataSource);
    }

    private static Optional<String> set(String text) {
        return text.isEmpty() ? Optional.empty() : Optional.of(text);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Connection that
                && jdbcUrl().equals(that.jdbcUrl())
                && Objects.equals(dataSource, that.dataSource)
                && fields.equals(that.fields);
    }

    @Override
    public int hashCode() {
        return Objects.hash(jdbcUrl(), dataSource, fields);
    }

    /** The address, without credentials and parameters. */
    @Override
    public String toString() {
        if (dataSource != null) {
            return "the application's DataSource";
        }
        return jdbcUrl().map(Connection::bare).orElseGet(fields::toString);
    }

    private static String bare(String url) {
        String bare =
                url.replaceFirst("(?s)^(jdbc:oracle:\\w+:)[^@]*@", "$1@").replaceFirst("(?s)://[^/?;]*:[^?;]*@", "://");
        // Where no port follows the colon, a ? or ; is in a password, and nothing tells where that ends.
        return bare.replaceFirst("(?s)://[^/?;:@\\[(]*:(?!\\d+[/?;,])[^/?;@]*[?;].*@.*", "://***")
                .replaceFirst("(?s)[?;].*", "")
                .replaceFirst("(?s)://.*@", "://")
                .replaceFirst("(?is)(password|pwd)=.*", "$1=***");
    }
}
