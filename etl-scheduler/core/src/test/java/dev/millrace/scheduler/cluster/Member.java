package dev.millrace.scheduler.cluster;

import dev.millrace.Pipeline;
import dev.millrace.extract.csv.Csv;
import dev.millrace.load.jdbc.Table;
import dev.millrace.run.Context;
import dev.millrace.scheduler.Scheduler;
import dev.millrace.scheduler.dag.Dag;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.task.Attempt;
import dev.millrace.task.Outcome;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.MDC;
import org.slf4j.helpers.BasicMDCAdapter;
import org.slf4j.helpers.NOP_FallbackServiceProvider;
import org.slf4j.spi.MDCAdapter;

/** A scheduler in a JVM of its own. At each point of its progress it prints a line, and waits for leave to go on. */
public final class Member {
    static final Instant START = Instant.parse("2020-01-01T00:00:00Z");
    static final int DAYS = 18;

    enum Point {
        /** The scheduler's own thread reads the clock: in a turn, or just after one. */
        STEP,
        /** A load has a row, and has not committed. */
        ROW,
        /** A task has done its work, and is about to say so. */
        RESULT
    }

    /** Logs nothing, but keeps the logging context. */
    public static final class Logging extends NOP_FallbackServiceProvider {
        private final MDCAdapter context = new BasicMDCAdapter();

        @Override
        public MDCAdapter getMDCAdapter() {
            return context;
        }
    }

    private final PrintStream parent =
            new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
    private final String url;
    private final Path inbox;

    private Member(String url, Path inbox) {
        this.url = url;
        this.inbox = inbox;
    }

    public static void main(String[] arguments) {
        Member member = new Member(arguments[0], Path.of(arguments[1]));
        Scheduler.on(RunLog.at(member.url))
                .named("jvm" + ProcessHandle.current().pid())
                .context(Context.create().withClock(member.new WatchedClock()))
                .lease(Duration.ofSeconds(2))
                .threads(2)
                .add(member.dag())
                .start();
    }

    private Dag dag() {
        return Dag.named("sales")
                .schedule("0 0 * * *", ZoneOffset.UTC)
                .start(START)
                .end(START.plus(Duration.ofDays(DAYS)).minusSeconds(1))
                .catchup()
                .maxActiveRuns(3)
                .task(
                        "wait",
                        attempt -> Files.exists(folderOf(attempt))
                                ? Outcome.done()
                                : Outcome.notYet(Duration.ofMillis(200)))
                // A load may fail when it meets the one of a late owner.
                .task("load", this::load, task -> task.after("wait").retries(5).retryDelay(Duration.ofMillis(100)))
                .task("report", attempt -> report(), task -> task.after("load"))
                .build();
    }

    private Path folderOf(Attempt attempt) {
        return inbox.resolve(
                "day" + Duration.between(START, attempt.intervalStart()).toDays());
    }

    /** With repeats allowed and no key, only the ledger stands between a second attempt and a doubled row. */
    private Outcome load(Attempt attempt) throws Exception {
        return Pipeline.named(attempt.runId())
                .from(Csv.from(folderOf(attempt) + "/*.csv")
                        .archiveTo(folderOf(attempt).resolve("done").toString())
                        .loadRepeats()
                        .ignoreAbsentFiles())
                .filter(row -> {
                    reach(Point.ROW);
                    return true;
                })
                .to(Table.of(url, "sale"))
                .execute(attempt);
    }

    private Outcome report() {
        reach(Point.RESULT);
        return Outcome.done(Stream.of("dag_id", "run_id", "task_id", "try_number")
                .map(MDC::get)
                .collect(Collectors.joining("/")));
    }

    private synchronized void reach(Point point) {
        parent.println(point);
        try {
            if (System.in.read() < 0) {
                Runtime.getRuntime().halt(1);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private final class WatchedClock extends Clock {
        @Override
        public Instant instant() {
            if (Thread.currentThread().getName().equals("millrace-scheduler")) {
                reach(Point.STEP);
            }
            return Instant.now();
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return Clock.system(zone);
        }
    }
}
