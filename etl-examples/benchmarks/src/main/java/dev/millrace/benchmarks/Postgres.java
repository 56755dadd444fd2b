package dev.millrace.benchmarks;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.sql.SQLException;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The server, on which each run of a job gets a new database. */
final class Postgres implements AutoCloseable {
    private static final Pattern URL = Pattern.compile("(jdbc:postgresql://[^/]+/)[^?]*(.*)");

    private final String scratch =
            "millrace_benchmark_" + UUID.randomUUID().toString().replace("-", "");
    private final Database home;
    private final Database forJobs;
    private final @Nullable EmbeddedPostgres embedded;

    private Postgres(String url, @Nullable EmbeddedPostgres embedded) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw new IllegalArgumentException("The URL must start with jdbc:postgresql://HOST/.");
        }
        this.home = new Database(url);
        this.forJobs = new Database(parts.group(1) + scratch + parts.group(2));
        this.embedded = embedded;
    }

    static Postgres at(String url) {
        return new Postgres(url, null);
    }

    /** The embedded server is made for tests, so PostgreSQL's own durability has to be turned back on. */
    static Postgres throwaway() throws IOException {
        EmbeddedPostgres embedded = EmbeddedPostgres.builder()
                .setLocaleConfig("locale", "C")
                .setServerConfig("fsync", "on")
                .setServerConfig("synchronous_commit", "on")
                .start();
        return new Postgres(embedded.getJdbcUrl("postgres", "postgres"), embedded);
    }

    Database create() throws SQLException {
        home.execute("create database " + scratch + " template template0 encoding 'UTF8'");
        return forJobs;
    }

    /** With the database go its dirty pages and its vacuuming, which would else slow the next job. */
    void drop() throws SQLException {
        home.execute("drop database if exists " + scratch + " with (force)");
    }

    String describe() throws SQLException {
        return home.valueOf("""
                select format('PostgreSQL %s with fsync %s and synchronous_commit %s',
                    split_part(current_setting('server_version'), ' ', 1),
                    current_setting('fsync'), current_setting('synchronous_commit'))""");
    }

    @Override
    public void close() throws IOException {
        if (embedded != null) {
            embedded.close();
        }
    }
}
