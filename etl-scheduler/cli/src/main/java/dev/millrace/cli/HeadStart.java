package dev.millrace.cli;

import java.io.IOException;
import java.net.URL;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.UUID;
import org.slf4j.LoggerFactory;

/** Gets the JDBC drivers ready on another core, while the call is parsed and the plugins are loaded. */
final class HeadStart implements AutoCloseable {
    private final Thread thread;

    HeadStart(String command, List<String> args) {
        thread = new Thread(() -> prepare(args), "millrace-head-start");
        if (command.equals("load") || command.equals("run")) {
            // SLF4J complains when one thread logs while another sets it up.
            LoggerFactory.getILoggerFactory();
            thread.setContextClassLoader(new WithoutDuckDb());
            thread.start();
        }
    }

    private static void prepare(List<String> args) {
        try {
            DriverManager.getDrivers();
            UUID unused = UUID.randomUUID();
            if (args.stream().anyMatch(arg -> arg.contains("jdbc:sqlite:"))) {
                DriverManager.getConnection("jdbc:sqlite::memory:").close();
            }
        } catch (SQLException | RuntimeException | LinkageError e) {
            // The command meets the same failure, if it matters, and reports it.
        }
    }

    /** Waits, since an exit while SQLite unpacks its library would leave the file behind. */
    @Override
    public void close() {
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** DuckDB's driver starts the flight recorder's machinery as it loads, so it waits until a URL asks for it. */
    private static final class WithoutDuckDb extends ClassLoader {
        WithoutDuckDb() {
            super(HeadStart.class.getClassLoader());
        }

        @Override
        public Enumeration<URL> getResources(String name) throws IOException {
            List<URL> found = Collections.list(super.getResources(name));
            found.removeIf(url -> url.getPath().matches(".*/duckdb_jdbc-[^/]*!/META-INF/services/java.sql.Driver"));
            return Collections.enumeration(found);
        }
    }
}
