package dev.millrace.benchmarks;

import dev.millrace.benchmarks.data.DataSet;
import dev.millrace.benchmarks.data.TableDigest;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.postgresql.PGConnection;

/** The kinds of trial. One whose result is not the generator's fails, and gives no time. */
final class Trials {
    private static final String TABLE = """
            create table orders (
                id bigint primary key, order_date date, created_at timestamp, region text, customer text, sku text,
                qty integer, price numeric(12, 2), paid boolean, note text)""";

    private final Postgres postgres;

    private interface Work {
        Duration on(Database database) throws Exception;
    }

    Trials(Postgres postgres) {
        this.postgres = postgres;
    }

    /** Loads an empty table. The command is made from the database's URL. */
    Trial load(String name, DataSet data, Function<String, Command> command) {
        return onNewDatabase(name, database -> {
            database.execute(TABLE);
            return loaded(database, data, command.apply(database.url()));
        });
    }

    /** Loads a table that has every other key, with values that a missed update would leave wrong. */
    Trial upsert(String name, DataSet data, Function<String, Command> command) {
        return onNewDatabase(name, database -> {
            database.execute(TABLE, "create unlogged table stale (like orders)");
            try (Connection connection = DriverManager.getConnection(database.url());
                    InputStream csv = Files.newInputStream(data.csv())) {
                connection
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn("copy stale from stdin csv header where id % 2 = 1", csv);
            }
            database.execute(
                    "insert into orders select id, order_date, created_at, region, customer, sku, -qty, price, paid, note from stale",
                    "drop table stale",
                    "vacuum analyze orders");
            return loaded(database, data, command.apply(database.url()));
        });
    }

    /** Takes the time that the job prints, since a scheduler's speed is not that of its JVM's start. */
    Trial tasks(String name, Function<String, Command> command) {
        return onNewDatabase(
                name,
                database -> Duration.parse(command.apply(database.url()).run().lastLine()));
    }

    static Trial read(String name, DataSet data, Supplier<Command> command) {
        return new Trial(name, () -> {
            Command.Ended ended = command.get().run();
            expect(data.tally(), ended.lastLine());
            return ended.took();
        });
    }

    static Trial intoSqlite(String name, DataSet data, Function<String, Command> command) {
        return new Trial(name, () -> {
            Path file = data.folder().resolve("orders.db");
            Files.deleteIfExists(file);
            Database database = new Database("jdbc:sqlite:" + file);
            Duration took = command.apply(database.url()).run().took();
            expect(data.rows() + " rows", database.valueOf("select count(distinct id) || ' rows' from orders"));
            return took;
        });
    }

    /** For a yardstick, which has no result. */
    static Trial bare(String name, Supplier<Command> command) {
        return new Trial(name, () -> command.get().run().took());
    }

    private Trial onNewDatabase(String name, Work work) {
        return new Trial(name, () -> {
            try {
                return work.on(postgres.create());
            } finally {
                postgres.drop();
            }
        });
    }

    private static Duration loaded(Database database, DataSet data, Command command) throws Exception {
        database.execute("checkpoint");
        Duration took = command.run().took();
        expect(data.digest(), database.valueOf(TableDigest.QUERY));
        return took;
    }

    private static void expect(String expected, String found) {
        if (!found.equals(expected)) {
            throw new IllegalStateException("Expected " + expected + ", but found " + found + ".");
        }
    }
}
