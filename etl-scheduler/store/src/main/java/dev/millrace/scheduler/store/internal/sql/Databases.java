package dev.millrace.scheduler.store.internal.sql;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.millrace.data.MillraceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The ways to open a {@link Database}. */
public final class Databases {
    private static final Logger LOG = LoggerFactory.getLogger(Databases.class);
    private static final int POOL_SIZE = 8;
    private static final Duration CONNECTION_WAIT = Duration.ofSeconds(5);
    private static final Duration VALIDATION_WAIT = Duration.ofSeconds(2);

    private Databases() {}

    public static Database on(DataSource source) {
        return new Database(source, "the application's DataSource", () -> {});
    }

    public static Database at(String url) {
        Address address = Address.of(url);
        return address.isInMemory() ? temporary() : pooled(address, () -> {});
    }

    public static Database inFile(Path file) {
        Path absolute = file.toAbsolutePath();
        try {
            Path folder = absolute.getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw new MillraceException("Cannot create the folder of the run log " + absolute + ": " + e, e);
        }
        return pooled(Address.ofFile(absolute, "full"), () -> {});
    }

    /** In a file, since SQLite's databases in memory let no one read while another writes. */
    public static Database temporary() {
        try {
            Path folder = Files.createTempDirectory("millrace-run-log-");
            return pooled(Address.ofFile(folder.resolve("run-log.db"), "off"), () -> delete(folder));
        } catch (IOException e) {
            throw new MillraceException("Cannot create a temporary run log: " + e, e);
        }
    }

    private static Database pooled(Address address, Runnable removal) {
        List<Thread> threads = new CopyOnWriteArrayList<>();
        HikariConfig config = new HikariConfig();
        config.setPoolName("millrace-run-log-pool");
        config.setDataSource(address);
        config.setMaximumPoolSize(POOL_SIZE);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(CONNECTION_WAIT.toMillis());
        config.setValidationTimeout(VALIDATION_WAIT.toMillis());
        config.setInitializationFailTimeout(-1);
        config.setThreadFactory(work -> {
            threads.removeIf(ended -> ended.getState() == Thread.State.TERMINATED);
            Thread made = new Thread(work, config.getPoolName());
            made.setDaemon(true);
            threads.add(made);
            return made;
        });
        try {
            address.connectAhead();
        } catch (SQLException e) {
            removal.run();
            throw Failures.of("connect", address.toString(), e);
        }
        HikariDataSource pool = new HikariDataSource(config);
        return new Database(pool, address.toString(), () -> {
            boolean interrupted = Thread.interrupted();
            pool.close();
            threads.forEach(thread -> awaitEnd(thread, CONNECTION_WAIT));
            removal.run();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        });
    }

    /** Whether the thread ended in time. */
    public static boolean awaitEnd(Thread thread, Duration time) {
        try {
            thread.join(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return !thread.isAlive();
    }

    private static void delete(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.deleteIfExists(file);
            }
            Files.delete(folder);
        } catch (IOException e) {
            LOG.warn("Cannot delete the temporary run log in {}: {}", folder, e.toString());
        }
    }
}
