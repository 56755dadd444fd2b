package dev.millrace.load.jdbc.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.Pipeline;
import dev.millrace.extract.jdbc.testing.OnDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase;
import dev.millrace.load.jdbc.delivery.Loader.Mode;
import dev.millrace.run.RunFailedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Whatever befalls a run, after the next one the table and the archive are exactly right. */
class CrashTest {
    private static final int FILES = 3;
    private static final int ROWS = 200;
    private static final int KILLED = 137;

    private final Random random = new Random(20261225);
    private final List<String> expectedRows = new ArrayList<>();
    private final Map<String, String> expectedArchive = new TreeMap<>();
    private int day;
    private int parallel = 1;

    @TempDir
    Path top;

    @OnDatabase(TestDatabase.Kind.POSTGRES)
    void aJvmThatIsKilledBeforeDuringOrAfterTheCommitLosesAndDoublesNothing(TestDatabase database) throws Exception {
        for (Mode mode : Mode.values()) {
            Inbox inbox = begin(database, mode);
            killAtEvents(inbox, database, mode, List.of("row", "before holding", "after holding", "after archiving"));
            for (Wire.Point point : Wire.Point.values()) {
                send(inbox, mode, FILES);
                try (Wire wire = new Wire(database.url(), point, 1 + random.nextInt(FILES))) {
                    CompletableFuture<Process> victim = new CompletableFuture<>();
                    wire.atBreak(() -> victim.join().destroyForcibly().onExit().join());
                    victim.complete(Loader.start(inbox, wire.url(), mode, "never", 1));
                    assertThat(victim.join().waitFor())
                            .as("%s at %s", mode, point)
                            .isEqualTo(KILLED);
                }
                rerunAndCheck(inbox, database, mode);
            }
        }
    }

    @OnDatabase(TestDatabase.Kind.POSTGRES)
    void theSameHoldsForPartsInParallel(TestDatabase database) throws Exception {
        parallel = FILES;
        Inbox inbox = begin(database, Mode.APPEND);
        killAtEvents(inbox, database, Mode.APPEND, List.of("row", "before holding", "after archiving"));
        send(inbox, Mode.APPEND, FILES);
        try (Wire wire = new Wire(database.url(), Wire.Point.ANSWER_LOST, 2)) {
            Pipeline pipeline = Loader.pipeline(inbox, wire.url(), Mode.APPEND, event -> {});
            assertThat(pipeline.parallel(parallel).run().rows().written()).isEqualTo(FILES * ROWS);
            assertThat(wire.hasBroken()).isTrue();
        }
        check(inbox, database, Mode.APPEND);
    }

    @OnDatabase(TestDatabase.Kind.SQLITE)
    void theSameHoldsForAnEmbeddedDatabase(TestDatabase database) throws Exception {
        for (Mode mode : Mode.values()) {
            killAtEvents(begin(database, mode), database, mode, List.of("row", "after holding"));
        }
    }

    @OnDatabase(TestDatabase.Kind.POSTGRES)
    void aConnectionThatIsCutLosesAndDoublesNothing(TestDatabase database) throws Exception {
        for (Mode mode : Mode.values()) {
            Inbox inbox = begin(database, mode);
            for (Wire.Point point : Wire.Point.values()) {
                send(inbox, mode, FILES);
                try (Wire wire = new Wire(database.url(), point, 1 + random.nextInt(FILES))) {
                    Pipeline pipeline = Loader.pipeline(inbox, wire.url(), mode, event -> {});
                    if (point == Wire.Point.ANSWER_LOST) {
                        assertThat(pipeline.run().rows().written()).isEqualTo(FILES * ROWS);
                    } else {
                        assertThatThrownBy(pipeline::run).isInstanceOf(RunFailedException.class);
                    }
                    assertThat(wire.hasBroken()).isTrue();
                }
                rerunAndCheck(inbox, database, mode);
            }
        }
    }

    @OnDatabase({TestDatabase.Kind.POSTGRES, TestDatabase.Kind.SQLITE})
    void twoProcessesOnOneInboxLoadEachFileOnce(TestDatabase database) throws Exception {
        for (Mode mode : Mode.values()) {
            Inbox inbox = begin(database, mode);
            send(inbox, mode, 12);
            List<Process> rivals = List.of(
                    Loader.start(inbox, database.url(), mode, "start", 1),
                    Loader.start(inbox, database.url(), mode, "start", 1));
            for (Process rival : rivals) {
                assertThat(Loader.awaitEvent(rival)).isTrue();
            }
            for (Process rival : rivals) {
                rival.getOutputStream().close();
            }
            for (Process rival : rivals) {
                assertThat(rival.waitFor())
                        .as(() -> inbox.files("").get("errors.log"))
                        .isZero();
            }
            check(inbox, database, mode);
        }
    }

    @OnDatabase({TestDatabase.Kind.POSTGRES, TestDatabase.Kind.SQLITE})
    void aFileThatItsSenderOverwritesWhileItLoadsIsLoadedInBothVersions(TestDatabase database) {
        for (Mode mode : Mode.values()) {
            for (String moment : List.of("row", "before holding", "after holding", "after archiving")) {
                Inbox inbox = begin(database, mode);
                inbox.send("a.csv", "T,1", "R,1");
                AtomicBoolean sent = new AtomicBoolean();
                Pipeline pipeline = Loader.pipeline(inbox, database.url(), mode, event -> {
                    if (event.equals(moment) && !sent.getAndSet(true)) {
                        inbox.overwrite("a.csv", "T,2");
                    }
                });

                pipeline.run();
                pipeline.run();

                expectedRows.addAll(
                        switch (mode) {
                            case APPEND -> List.of("T|1", "R|1", "T|2");
                            case UPSERT -> List.of("R|1", "T|2");
                            case REPLACE -> List.of("T|2");
                        });
                // The first version is archived unless the sender had destroyed it by then.
                expectedArchive.putAll(
                        moment.startsWith("after")
                                ? Map.of("a.csv", Inbox.content("T,1", "R,1"), "a.2.csv", Inbox.content("T,2"))
                                : Map.of("a.csv", Inbox.content("T,2")));
                check(inbox, database, mode);
            }
        }
    }

    private void killAtEvents(Inbox inbox, TestDatabase database, Mode mode, List<String> events) throws Exception {
        for (String event : events) {
            send(inbox, mode, FILES);
            Process victim = Loader.start(
                    inbox,
                    database.url(),
                    mode,
                    event,
                    1 + random.nextInt(event.equals("row") ? FILES * ROWS : FILES - 1),
                    parallel);
            assertThat(Loader.awaitEvent(victim))
                    .as(() -> inbox.files("").get("errors.log"))
                    .isTrue();
            // Killing through the handle leaves the victim's input open, so that it cannot move on first.
            victim.toHandle().destroyForcibly();
            assertThat(victim.waitFor()).isEqualTo(KILLED);
            rerunAndCheck(inbox, database, mode);
        }
    }

    private Inbox begin(TestDatabase database, Mode mode) {
        database.execute("drop table if exists stock", "create table stock (sku varchar(20), qty integer)");
        expectedRows.clear();
        expectedArchive.clear();
        return new Inbox(top.resolve(mode + "-" + ++day));
    }

    /** A day's files. Each day brings the same keys with new quantities. */
    private void send(Inbox inbox, Mode mode, int files) {
        day++;
        if (mode != Mode.APPEND) {
            expectedRows.clear();
        }
        for (int file = 0; file < files; file++) {
            String prefix = "S" + file + "-";
            String[] lines = IntStream.range(0, ROWS)
                    .mapToObj(row -> prefix + row + "," + day)
                    .toArray(String[]::new);
            String name = day + "-" + file + ".csv";
            inbox.send(name, lines);
            expectedArchive.put(name, Inbox.content(lines));
            Stream.of(lines).forEach(line -> expectedRows.add(line.replace(',', '|')));
        }
    }

    private void rerunAndCheck(Inbox inbox, TestDatabase database, Mode mode) {
        Loader.pipeline(inbox, database.url(), mode, event -> {})
                .parallel(parallel)
                .run();
        check(inbox, database, mode);
    }

    private void check(Inbox inbox, TestDatabase database, Mode mode) {
        assertThat(database.rows("select sku || '|' || qty from stock").stream()
                        .sorted()
                        .toList())
                .as("%s", mode)
                .isEqualTo(expectedRows.stream().sorted().toList());
        assertThat(inbox.files("done")).isEqualTo(expectedArchive);
        assertThat(inbox.in()).isEmptyDirectory();
    }
}
