package dev.millrace.load.jdbc.delivery;

import static dev.millrace.extract.jdbc.testing.TestDatabase.Kind.POSTGRES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.BadRows;
import dev.millrace.Lookup;
import dev.millrace.Pipeline;
import dev.millrace.Rows;
import dev.millrace.data.BadRow;
import dev.millrace.data.EntityAnnotations;
import dev.millrace.data.Row;
import dev.millrace.extract.csv.Csv;
import dev.millrace.extract.jdbc.testing.OnDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase;
import dev.millrace.load.jdbc.Table;
import dev.millrace.run.Context;
import dev.millrace.run.PartResult;
import dev.millrace.run.RunFailedException;
import dev.millrace.run.RunListener;
import dev.millrace.run.RunResult;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class ParallelTest {
    private static final String PLAIN = "create table stock (sku text, qty integer)";
    private static final String KEYED = "create table stock (sku text primary key, qty integer)";

    private Inbox inbox;

    @BeforeEach
    void makeInbox(@TempDir Path folder) {
        inbox = new Inbox(folder);
    }

    @AfterEach
    void noThreadOutlivesItsRun() {
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().matches("millrace-(load|read)-stock|millrace-stock-connect"));
    }

    private static Rows<Row> watched(Csv files, Consumer<String> eachSku) {
        return Pipeline.named("stock").from(files).filter(row -> {
            eachSku.accept(String.valueOf(row.get("sku")));
            return true;
        });
    }

    private static Pipeline into(TestDatabase database, Rows<Row> rows) {
        return rows.to(Table.of(database.url(), "stock")).parallel(3);
    }

    private static List<String> stock(TestDatabase database) {
        return database.rows("select sku || qty from stock order by 1");
    }

    private static void await(CountDownLatch latch) {
        try {
            assertThat(latch.await(1, TimeUnit.MINUTES)).isTrue();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void sendThree() {
        inbox.send("a.csv", "A,1");
        inbox.send("b.csv", "B,2");
        inbox.send("c.csv", "C,3");
    }

    @OnDatabase(POSTGRES)
    void partsOverlapInATableThatIsCreatedOnceAndAreArchivedAndReportedInOrder(TestDatabase database) {
        sendThree();
        CountDownLatch together = new CountDownLatch(3);
        List<String> threads = new CopyOnWriteArrayList<>();

        RunResult result = watched(inbox.archiving(), sku -> {
                    threads.add(Thread.currentThread().getName());
                    together.countDown();
                    await(together);
                })
                .to(Table.of(database.url(), "stock").createNew())
                .parallel(3)
                .run();

        assertThat(threads).hasSize(3).containsOnly("millrace-load-stock");
        assertThat(result.parts()).extracting(PartResult::name).containsExactly("a.csv", "b.csv", "c.csv");
        assertThat(stock(database)).containsExactly("A1", "B2", "C3");
        assertThat(inbox.files("done")).containsOnlyKeys("a.csv", "b.csv", "c.csv");
        assertThat(inbox.in()).isEmptyDirectory();
    }

    @OnDatabase(POSTGRES)
    void whateverTheFilesHoldAllComesOutAsInASerialRun(TestDatabase database) {
        for (int seed = 0; seed < 6; seed++) {
            assertThat(outcome(database, seed, 2 + seed % 3))
                    .as("seed %d", seed)
                    .isEqualTo(outcome(database, seed, 1));
        }
    }

    /** Loads twice files with bad values, clashing keys, references to earlier files, and repeats. */
    private List<Object> outcome(TestDatabase database, int seed, int parallel) {
        Random random = new Random(seed);
        Inbox own = new Inbox(inbox.top().resolve(seed + "-" + parallel));
        database.execute(
                "drop table if exists stock, millrace_version, millrace_pipeline, millrace_entry,"
                        + " millrace_cursor, millrace_cursor_chunk",
                List.of(PLAIN, KEYED, "create table stock (sku integer unique, qty integer references stock (sku))")
                        .get(seed % 3));
        Csv files = (seed % 2 == 0 ? own.archiving() : own.source("*.csv").skipLoaded())
                .with(EntityAnnotations.ROWS_BATCH_SIZE, 2)
                .with(EntityAnnotations.MAX_BAD_ROWS, 2);
        if (seed != 1) {
            files = files.ignoreBogusFiles()
                    .failedTo(own.top().resolve("failed").toString());
        }
        Pipeline pipeline = Pipeline.named("stock")
                .from(files)
                .distinct("sku")
                .to(Table.of(database.url(), "stock"))
                .parallel(parallel);
        List<Object> seen = new ArrayList<>();
        Context context = Context.create().withListener(recorder(seen));
        for (int round = 0; round < 2; round++) {
            for (int file = 0; file < 6; file++) {
                int first = file;
                if (round == 0 || random.nextBoolean()) {
                    own.send(
                            file + ".csv",
                            IntStream.range(0, 1 + random.nextInt(6))
                                    .mapToObj(row -> (row == 0 ? first : random.nextInt(30)) + ","
                                            + (random.nextInt(8) == 0 ? "x" : random.nextInt(first + 1)))
                                    .toArray(String[]::new));
                }
            }
            RunResult result;
            try {
                result = pipeline.run(context);
            } catch (RunFailedException e) {
                result = e.result();
            }
            seen.addAll(List.of(
                    result.failure(),
                    result.parts(),
                    result.rows(),
                    result.consumers(),
                    result.problems(),
                    result.warnings(),
                    database.rows("select sku || '|' || qty from stock order by 1"),
                    own.files("")));
        }
        return seen.stream()
                .<Object>map(each -> each.toString().replace(own.top().toString(), ""))
                .toList();
    }

    private static RunListener recorder(List<Object> seen) {
        return new RunListener() {
            @Override
            public void partStarted(String part) {
                seen.add(part + " on " + Thread.currentThread().getName());
            }

            @Override
            public void rejected(BadRow row) {
                seen.add(row);
            }

            @Override
            public void loaded(String part, Map<String, OptionalLong> rows) {
                seen.add(part + rows);
            }
        };
    }

    @OnDatabase(POSTGRES)
    void aLaterPartThatHasWrittenAKeyFirstGivesWay(TestDatabase database) {
        database.execute(KEYED);
        inbox.send("a.csv", "A,1", "K,1");
        inbox.send("b.csv", "K,2", "B,2");
        // A part that has written all its rows asks whether it is in the way.
        String holding = "select 1 from pg_stat_activity where datname = current_database()"
                + " and pid <> pg_backend_pid() and query like '%pg_blocking_pids%'";
        Rows<Row> rows = watched(inbox.archiving(), sku -> {
            long end = System.nanoTime() + Duration.ofMinutes(1).toNanos();
            while (sku.equals("A") && database.rows(holding).isEmpty()) {
                assertThat(System.nanoTime()).isLessThan(end);
            }
        });

        RunResult result = into(database, rows.onBadRow(BadRows.setAside())).run();

        assertThat(stock(database)).containsExactly("A1", "B2", "K1");
        assertThat(result.badRows()).singleElement().asString().contains("b.csv");
    }

    @OnDatabase(POSTGRES)
    void aFailureKeepsThePartsBeforeItAndNoneAfter(TestDatabase database) {
        database.execute(PLAIN);
        sendThree();
        inbox.send("b.csv", "B,2", "B,x");
        CountDownLatch lastIsRead = new CountDownLatch(1);
        Pipeline pipeline = into(database, watched(inbox.archiving(), sku -> {
            if (sku.equals("C")) {
                lastIsRead.countDown();
            }
            await(lastIsRead);
        }));

        assertThatThrownBy(pipeline::run).isInstanceOfSatisfying(RunFailedException.class, failed -> {
            assertThat(failed.result().parts())
                    .extracting(PartResult::status)
                    .containsExactly(PartResult.Status.LOADED, PartResult.Status.FAILED);
            assertThat(failed.result().rows().written()).isEqualTo(1);
        });
        assertThat(stock(database)).containsExactly("A1");
        assertThat(inbox.files("in")).containsOnlyKeys("b.csv", "c.csv");
    }

    @OnDatabase(POSTGRES)
    void moreBadRowsThanCanBeHeldBackAreAllKeptOnce(TestDatabase database) {
        database.execute(PLAIN);
        sendThree();
        inbox.send("b.csv", IntStream.range(0, 1500).mapToObj(i -> i + ",x").toArray(String[]::new));
        inbox.send("c.csv", "C,3", "C,x");
        BadRows kept = BadRows.divertTo(Table.of(database.url(), "refused").create());

        RunResult result = into(database, watched(inbox.archiving(), sku -> {}).onBadRow(kept))
                .run();

        assertThat(result.rows().rejected()).isEqualTo(1501);
        assertThat(database.rows("select count(*) from refused")).containsExactly("1501");
        assertThat(stock(database)).containsExactly("A1", "C3");
    }

    @OnDatabase(POSTGRES)
    void anInterruptStopsEveryPartAndKeepsWhatWasCommitted(TestDatabase database) {
        database.execute(PLAIN);
        sendThree();
        CountDownLatch stuck = new CountDownLatch(2);
        Pipeline pipeline = into(database, watched(inbox.archiving(), sku -> {
            if (sku.equals("A")) {
                await(stuck);
            } else {
                stuck.countDown();
                await(new CountDownLatch(1));
            }
        }));
        Context context = Context.create().withListener(new RunListener() {
            @Override
            public void loaded(String part, Map<String, OptionalLong> rows) {
                Thread.currentThread().interrupt();
            }
        });

        assertThatThrownBy(() -> pipeline.run(context))
                .isInstanceOfSatisfying(
                        RunFailedException.class,
                        failed -> assertThat(failed.result().rows().written()).isEqualTo(1));

        assertThat(Thread.interrupted()).isTrue();
        assertThat(stock(database)).containsExactly("A1");
        into(database, watched(inbox.archiving(), sku -> {})).run();
        assertThat(stock(database)).containsExactly("A1", "B2", "C3");
    }

    @OnDatabase(POSTGRES)
    void partsThatARivalLoadsMeanwhileAreNotLoadedAgain(TestDatabase database) {
        database.execute(PLAIN);
        sendThree();
        Csv files = inbox.archiving().loadRepeats();
        CountDownLatch open = new CountDownLatch(3);
        CountDownLatch rivalDone = new CountDownLatch(1);
        Pipeline slow = into(database, watched(files, sku -> {
            open.countDown();
            await(rivalDone);
        }));
        CompletableFuture<RunResult> overtaken = CompletableFuture.supplyAsync(slow::run);

        await(open);
        into(database, watched(files, sku -> {})).run();
        rivalDone.countDown();

        assertThat(overtaken.join().rows().written()).isZero();
        assertThat(stock(database)).containsExactly("A1", "B2", "C3");
    }

    @OnDatabase(POSTGRES)
    void twoRunsAtOnceLoadEachFileOnceIntoATableWithAKey(TestDatabase database) {
        database.execute(KEYED);
        IntStream.range(0, 12).forEach(i -> inbox.send(i + ".csv", "A" + i + ",1", "B" + i + ",1"));
        CountDownLatch both = new CountDownLatch(4);
        Pipeline pipeline = into(database, watched(inbox.archiving().loadRepeats(), sku -> {
            if (sku.startsWith("A")) {
                both.countDown();
                await(both);
            }
        }));

        CompletableFuture<RunResult> rival = CompletableFuture.supplyAsync(pipeline::run);
        long written = pipeline.run().rows().written() + rival.join().rows().written();

        assertThat(written).isEqualTo(24);
        assertThat(stock(database)).hasSize(24);
        assertThat(inbox.files("done")).hasSize(12);
    }

    @OnDatabase(POSTGRES)
    void aLookupIsReadOnceForAllThreads(TestDatabase database) {
        database.execute("create table stock (sku text, qty integer, name text)");
        sendThree();
        AtomicInteger reads = new AtomicInteger();
        Rows<Name> source = Rows.of(
                Name.class,
                () -> List.of(new Name("B", "bolt" + reads.incrementAndGet())).iterator());
        Rows<Row> rows = watched(inbox.archiving(), sku -> {})
                .lookup(Lookup.in(source).on("sku").take("name").orElse("name", "none"));

        into(database, rows).run();

        assertThat(database.rows("select name from stock order by sku")).containsExactly("none", "bolt1", "none");
    }

    record Name(String sku, String name) {}
}
