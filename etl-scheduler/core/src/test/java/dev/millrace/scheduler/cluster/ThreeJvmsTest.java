package dev.millrace.scheduler.cluster;

import static dev.millrace.extract.jdbc.testing.TestDatabase.Kind.POSTGRES;
import static dev.millrace.scheduler.cluster.Waiting.PATIENCE;
import static dev.millrace.scheduler.cluster.Waiting.until;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.extract.jdbc.testing.OnDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase;
import dev.millrace.scheduler.cluster.Member.Point;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.RunQuery;
import dev.millrace.scheduler.store.history.AttemptRecord;
import dev.millrace.scheduler.store.history.AttemptState;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.scheduler.store.history.TaskRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Three schedulers on one database are killed and paused. The property {@code millrace.test.seed} picks other moments. */
@DisabledOnOs(OS.WINDOWS)
class ThreeJvmsTest {
    private static final int DAYS_AT_ONCE = 3;
    private static final int ROWS = 20;

    private final Random random = new Random(Long.getLong("millrace.test.seed", 20261226));
    private final List<String> sent = new ArrayList<>();
    private final List<Long> overtaken = new ArrayList<>();
    private int day;

    @TempDir
    Path inbox;

    private record Fault(Point point, boolean kills) {}

    @OnDatabase(POSTGRES)
    void everyIntervalIsRunAndNoneIsRecordedTwice(TestDatabase database) throws Exception {
        database.execute("create table sale (sku text)");
        List<Fault> faults = new ArrayList<>();
        Stream.of(Point.values()).forEach(at -> faults.addAll(List.of(new Fault(at, true), new Fault(at, false))));
        Collections.shuffle(faults, random);

        try (Members members = new Members(database.url(), inbox);
                RunLog log = RunLog.at(database.url())) {
            for (Future<?> member : List.of(members.start(), members.start(), members.start())) {
                member.get(PATIENCE.toSeconds(), SECONDS);
            }
            for (Fault fault : faults) {
                int times = DAYS_AT_ONCE * (fault.point() == Point.RESULT ? 1 : ROWS / 2);
                Future<Process> caught = members.catchAt(fault.point(), 1 + random.nextInt(times));
                for (int i = 0; i < DAYS_AT_ONCE; i++) {
                    send();
                }
                Process victim = caught.get(PATIENCE.toSeconds(), SECONDS);
                if (fault.kills()) {
                    victim.destroyForcibly().waitFor();
                    members.start().get(PATIENCE.toSeconds(), SECONDS);
                } else {
                    pause(victim, database, log);
                }
                RunQuery ended = RunQuery.all().state(RunState.SUCCESS, RunState.FAILED);
                until("the runs end after " + fault, () -> log.runs(ended).size() == day);
            }
            check(log);
        }
        assertThat(database.rows("select sku from sale")).containsExactlyInAnyOrderElementsOf(sent);
        for (int past = 0; past < day; past++) {
            Path folder = inbox.resolve("day" + past);
            try (Stream<Path> files = Files.walk(folder)) {
                assertThat(files.filter(Files::isRegularFile).toList())
                        .containsExactly(folder.resolve("done/sales.csv"));
            }
        }
    }

    private void send() throws IOException {
        String name = "day" + day++;
        Path folder = Files.createDirectory(inbox.resolve("coming"));
        List<String> rows =
                IntStream.range(0, ROWS).mapToObj(row -> name + "-" + row).toList();
        Files.writeString(folder.resolve("sales.csv"), "sku\n" + String.join("\n", rows) + "\n");
        sent.addAll(rows);
        Files.move(folder, inbox.resolve(name));
    }

    /** It wakes when its lease has run out and the others have taken its tasks, and goes on where it was. */
    private void pause(Process victim, TestDatabase database, RunLog log) throws Exception {
        String own = " like 'jvm" + victim.pid() + "-%'";
        Members.signal(victim, "STOP");
        Members.release(victim);
        until(
                "its lease runs out",
                () -> database.rows("select 1 from millrace_lease where expires_at > now() and instance" + own)
                        .isEmpty());
        until(
                "its tasks are taken",
                () -> database.rows("select 1 from millrace_task where owner" + own)
                        .isEmpty());
        attempts(log).filter(attempt -> attempt.state() == AttemptState.LOST).forEach(lost -> overtaken.add(lost.id()));
        Members.signal(victim, "CONT");
    }

    private void check(RunLog log) {
        List<RunRecord> runs = log.runs(RunQuery.all());
        assertThat(runs)
                .allMatch(run -> run.state() == RunState.SUCCESS)
                .extracting(RunRecord::intervalStart)
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, Member.DAYS)
                        .mapToObj(days -> Member.START.plus(Duration.ofDays(days)))
                        .toList());
        for (RunRecord run : runs) {
            List<AttemptRecord> won = log.attempts(run.id()).stream()
                    .filter(attempt -> attempt.state() == AttemptState.SUCCESS)
                    .toList();
            assertThat(won).extracting(AttemptRecord::task).containsExactlyInAnyOrder("wait", "load", "report");
            for (TaskRecord task : log.tasks(run.id())) {
                assertThat(won).extracting(AttemptRecord::id).contains(task.attempt());
                if (task.task().equals("report")) {
                    assertThat(task.value()).contains("\"sales/" + run.name() + "/report/" + task.tries() + "\"");
                }
            }
        }
        assertThat(attempts(log)).noneMatch(attempt -> attempt.state() == AttemptState.RUNNING);
        assertThat(attempts(log)
                        .filter(attempt -> attempt.state() == AttemptState.LOST)
                        .map(AttemptRecord::id))
                .hasSizeGreaterThanOrEqualTo(4)
                .containsAll(overtaken);
    }

    private static Stream<AttemptRecord> attempts(RunLog log) {
        return log.runs(RunQuery.all()).stream().flatMap(run -> log.attempts(run.id()).stream());
    }
}
