package dev.millrace.examples.recipes;

import static dev.millrace.quality.testkit.TestKit.assertThat;
import static dev.millrace.quality.testkit.TestKit.rows;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import com.icegreen.greenmail.util.ServerSetupTest;
import dev.millrace.extract.http.testing.Reply;
import dev.millrace.run.Connection;
import dev.millrace.run.Context;
import dev.millrace.scheduler.Scheduler;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.history.LogLine;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.scheduler.store.history.TaskRecord;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The types of task, from a DAG file, on a scheduler with threads. */
@Timeout(120)
class ScheduledTasksTest extends WithService {
    private final RunLog log = RunLog.inMemory();
    private Context context = Context.create(Map.of());

    @AfterEach
    void closeLog() {
        log.close();
    }

    private void write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    private RunRecord runTasks(String tasks) throws IOException {
        write("d.dag.json", "{\"id\": \"d\", \"params\": {\"region\": \"north\"}, \"tasks\": [" + tasks + "]}");
        return Scheduler.on(log)
                .context(context.withConnection("dwh", database.url()))
                .folder(folder)
                .run("d", Map.of());
    }

    private Map<String, String> states(RunRecord run) {
        return log.tasks(run.id()).stream()
                .collect(toMap(TaskRecord::task, task -> task.state().toString()));
    }

    private long attempt(RunRecord run, String id) {
        return log.tasks(run.id()).stream()
                .filter(task -> task.task().equals(id))
                .findAny()
                .orElseThrow()
                .attempt();
    }

    private void assertAllSucceeded(RunRecord run) {
        assertThat(log.tasks(run.id()))
                .extracting(TaskRecord::task, TaskRecord::reason)
                .allMatch(task -> task.toList().contains(Optional.empty()));
        assertThat(states(run).values()).containsOnly("success");
    }

    @Test
    void aFileIsAwaitedFetchedLoadedCheckedAndCleanedAway() throws Exception {
        write("partner/sales.csv", "id\n1\n2\n");
        write("in.json", """
                {"entities": [{"$type": "CSVFileEntity", "name": "sales", "annotations": {"location": "inbox/*.csv"},
                  "attributes": [{"name": "id", "dataType": "int64"}]}]}""");
        write("out.json", """
                {"name": "dwh", "entities": [{"$type": "LocalEntity", "name": "sales", "annotations": {"precreateEntity": true},
                  "attributes": [{"name": "id", "dataType": "int64"}]}]}""");
        write("rules.json", """
                {"table": "sales", "rules": [{"rule": "unique", "attributes": ["id"]}]}""");

        RunRecord run = runTasks("""
                {"id": "offered", "type": "documentSensor", "location": "partner/*.csv", "timeout": "PT1S"},
                {"id": "fetch", "type": "transfer", "location": "partner/*.csv", "target": "inbox", "after": ["offered"]},
                {"id": "arrived", "type": "fileSensor", "path": "inbox", "timeout": "PT1S", "after": ["fetch"]},
                {"id": "load", "type": "pipeline", "producer": "in.json", "consumer": "out.json", "after": ["arrived"]},
                {"id": "check", "type": "check", "rules": "rules.json", "after": ["load"]},
                {"id": "tidy", "type": "cleanFolder", "path": "inbox", "maxTotalSize": 1, "after": ["check"]}""");

        assertAllSucceeded(run);
        assertThat(database.table("sales")).hasRowsInAnyOrder(rows("id:int64\n1\n2"));
        assertThat(log.documents(attempt(run, "load")))
                .singleElement()
                .asString()
                .contains("sales.csv");
        assertThat(log.checks(attempt(run, "check"))).hasSize(1);
        assertThat(folder.resolve("inbox/sales.csv")).doesNotExist();
    }

    @Test
    void sqlWaitsBranchesAndSeesTheRun() throws Exception {
        database.execute("create table marks (mark text)");

        RunRecord run = runTasks("""
                {"id": "marked", "type": "sqlSensor", "sql": "select count(*) from marks", "pokeInterval": "PT0.05S"},
                {"id": "mark", "type": "sql", "sql": "insert into marks values (:params.region || ' ' || :AF_OP_ID)"},
                {"id": "which", "type": "sqlBranch", "sql": "select count(*) from marks", "ifTrue": ["some"], "ifFalse": ["none"], "after": ["marked"]},
                {"id": "some", "type": "empty", "after": ["which"]},
                {"id": "none", "type": "empty", "after": ["which"]}""");

        assertThat(states(run)).containsEntry("some", "success").containsEntry("none", "skipped");
        assertThat(database.table("marks")).hasRowsInAnyOrder(rows("mark\nnorth " + run.id()));
    }

    @Test
    void sqlThatIsRolledBackLeavesItsLinesAndSendsAMail() throws Exception {
        database.execute("create table marks (mark text)");
        ServerSetup smtp = ServerSetupTest.SMTP.dynamicPort();
        smtp.setServerStartupTimeout(60_000);
        GreenMail office = new GreenMail(smtp);
        office.start();
        try {
            context = context.withConnection(
                    "office",
                    Connection.to("smtp", "127.0.0.1").withPort(office.getSmtp().getPort()));

            RunRecord run = runTasks("""
                    {"id": "close", "type": "sql", "sql": "insert into marks values (to_log('Closing')); select * from absent",
                     "onFailure": {"type": "mail", "connection": "office", "from": "etl@example.com", "to": "ops@example.com",
                       "subject": "{{ event }} of {{ task_id }}", "text": "{{ reason }}"}}""");

            assertThat(run.state()).isEqualTo(RunState.FAILED);
            assertThat(log.lines(attempt(run, "close"), 0, 100))
                    .extracting(LogLine::text)
                    .contains("Closing");
            assertThat(database.query("select count(*) as n from marks")).hasRowsInAnyOrder(rows("n:int64\n0"));
            assertThat(office.getReceivedMessages()).hasSize(1);
            assertThat(office.getReceivedMessages()[0].getSubject()).isEqualTo("failure of close");
            assertThat(office.getReceivedMessages()[0].getContent()).asString().contains("absent");
        } finally {
            office.stop();
        }
    }

    @Test
    void aCallPassesItsAnswerToASensor() throws IOException {
        AtomicInteger looks = new AtomicInteger();
        serve("/start", request -> json("{'job': 7}"));
        serve("/jobs/7", request -> looks.incrementAndGet() < 3 ? Reply.status(404, "") : json("{}"));
        context = context.withConnection("bi", service());

        assertAllSucceeded(runTasks("""
                {"id": "start", "type": "http", "connection": "bi", "location": "start", "method": "POST"},
                {"id": "done", "type": "httpSensor", "connection": "bi", "location": "jobs/{{ values.start.body.job }}",
                 "pokeInterval": "PT0.01S", "timeout": "PT1M", "after": ["start"]}"""));
        assertThat(looks).hasValue(3);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void programsCodeAndTheCalendarDecideWhatRuns() throws IOException {
        context = context.withClock(Clock.offset(
                        Clock.systemUTC(), Duration.between(Instant.now(), Instant.parse("2026-01-03T12:00:00Z"))))
                .with(Task.class, "pick", attempt -> Outcome.done("b"));

        RunRecord run = runTasks("""
                {"id": "pick", "type": "code", "handler": "pick"},
                {"id": "branch", "type": "branch", "command": ["echo", "{{ values.pick }}"], "after": ["pick"]},
                {"id": "a", "type": "empty", "after": ["branch"]},
                {"id": "b", "type": "weekdayBranch", "days": ["SAT"], "then": ["noon"], "after": ["branch"]},
                {"id": "noon", "type": "timeBranch", "from": "11:00", "until": "13:00", "then": ["latest"], "after": ["b"]},
                {"id": "latest", "type": "latestOnly", "after": ["noon"]},
                {"id": "wait", "type": "timeSensor", "delay": "PT0.2S", "after": ["latest"]},
                {"id": "stop", "type": "shortCircuit", "command": ["echo", "false"], "after": ["wait"]},
                {"id": "never", "type": "empty", "after": ["stop"], "triggerRule": "all_done"},
                {"id": "skips", "type": "shell", "command": ["false"], "skipOnExitCode": [1]}""");

        Map<String, String> states = new HashMap<>(states(run));
        states.values().removeIf("success"::equals);
        assertThat(states).isEqualTo(Map.of("a", "skipped", "never", "skipped", "skips", "skipped"));
    }
}
