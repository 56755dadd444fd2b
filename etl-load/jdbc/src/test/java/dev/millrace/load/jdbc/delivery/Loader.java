package dev.millrace.load.jdbc.delivery;

import dev.millrace.Pipeline;
import dev.millrace.extract.csv.Csv;
import dev.millrace.load.jdbc.Table;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** The pipeline of the crash tests, in this JVM or in one of its own. */
public final class Loader {
    /** A write mode. */
    enum Mode {
        APPEND,
        UPSERT,
        REPLACE
    }

    private Loader() {}

    /** Calls the watcher at the start, for each row, and around each move of a file. */
    static Pipeline pipeline(Inbox inbox, String url, Mode mode, Consumer<String> watcher) {
        Table table = Table.of(url, "stock");
        // With repeats allowed, only the protocol stands between a crash and a doubled row.
        Csv files = Inbox.columns(Csv.from(WatchedTree.place(inbox, watcher)))
                .archiveTo("done")
                .loadRepeats()
                .ignoreAbsentFiles();
        return Pipeline.named("stock")
                .from(files)
                .filter(row -> {
                    watcher.accept("row");
                    return true;
                })
                .to(
                        switch (mode) {
                            case APPEND -> table;
                            case UPSERT -> table.upsertOn("sku");
                            case REPLACE -> table.replace();
                        });
    }

    /** Starts a JVM that prints a line at the n-th time of an event, and waits there for a line on its input. */
    static Process start(Inbox inbox, String url, Mode mode, String event, int time) throws IOException {
        return start(inbox, url, mode, event, time, 1);
    }

    static Process start(Inbox inbox, String url, Mode mode, String event, int time, int parallel) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Djava.io.tmpdir=" + inbox.top(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Loader.class.getName(),
                        inbox.top().toString(),
                        url,
                        mode.name(),
                        event,
                        String.valueOf(time),
                        String.valueOf(parallel))
                .redirectError(ProcessBuilder.Redirect.appendTo(
                        inbox.top().resolve("errors.log").toFile()))
                .start();
    }

    /** Whether the JVM came to its event, as against ending before it. */
    static boolean awaitEvent(Process process) throws IOException {
        BufferedReader out = process.inputReader(StandardCharsets.UTF_8);
        return out.readLine() != null;
    }

    public static void main(String[] arguments) {
        PrintStream parent = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
        AtomicInteger left = new AtomicInteger(Integer.parseInt(arguments[4]));
        Consumer<String> watcher = event -> {
            if (event.equals(arguments[3]) && left.decrementAndGet() == 0) {
                parent.println(event);
                try {
                    System.in.read();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
        Pipeline pipeline =
                pipeline(new Inbox(Path.of(arguments[0])), arguments[1], Mode.valueOf(arguments[2]), watcher);
        watcher.accept("start");
        pipeline.parallel(Integer.parseInt(arguments[5])).run();
    }
}
