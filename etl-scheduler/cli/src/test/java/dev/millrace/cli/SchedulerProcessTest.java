package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Signals, for which a scheduler needs a JVM of its own. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@DisabledOnOs(OS.WINDOWS)
class SchedulerProcessTest {
    private static final String TIME = "[\\d-]{10}T[\\d:]{8}Z";

    @TempDir
    Path folder;

    private final List<Process> started = new ArrayList<>();

    @AfterEach
    void endWhatIsLeft() {
        for (Process process : started) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    private Process start(Object... args) throws IOException {
        Process process = ProcessTest.start(Call.texts(args));
        started.add(process);
        return process;
    }

    private Path dag(String id, String script) throws IOException {
        return Files.writeString(folder.resolve(id + ".json"), """
                {"id": "%s", "tasks": [{"id": "work", "type": "shell", "command": ["sh", "-c", "%s"]}]}""".formatted(id, script));
    }

    private static String await(Process process, String text) throws IOException {
        List<String> said = new ArrayList<>();
        BufferedReader lines = process.inputReader(StandardCharsets.UTF_8);
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.contains(text)) {
                return line;
            }
            said.add(line);
        }
        throw new AssertionError("No line has " + text + ": " + said);
    }

    @Test
    void aSignalCancelsARunAndEndsItsPrograms() throws Exception {
        Workplace place = new Workplace(folder);
        Process process =
                start("dag", "run", dag("slow", "sleep 600 & echo ready; wait"), "--report", place.reportFile());
        await(process, "| ready");
        List<ProcessHandle> programs = process.descendants().toList();

        process.toHandle().destroy();

        await(process, "was cancelled");
        assertThat(process.waitFor()).isEqualTo(143);
        assertThat(place.report().at("/states/work").asText()).isEqualTo("cancelled");
        // One that has ended but is not yet reaped has no command.
        assertThat(programs)
                .hasSize(2)
                .allMatch(program -> program.info().command().isEmpty());
    }

    @Test
    void aTakenPortStopsServeBeforeItOpensTheLog() throws Exception {
        Path log = folder.resolve("log.db");
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            Call call = Call.of("serve", folder, "--log=jdbc:sqlite:" + log, "--port", taken.getLocalPort());

            assertThat(call.status()).isEqualTo(1);
            assertThat(call.err()).contains("port " + taken.getLocalPort(), "--no-console");
            assertThat(log).doesNotExist();
        }
    }

    @Test
    void servesAChangingFolderAndDrains() throws Exception {
        String log = "--log=jdbc:sqlite:" + folder.resolve("log.db");
        Files.writeString(folder.resolve("broken.json"), "{\"tasks\": [");
        dag("quick", "exit 4");
        Process process = start("serve", folder, log, "--threads", 2, "--pool", "p=1", "--keep", "P1D", "--port", 0);
        assertThat(await(process, "broken.json")).matches(TIME + " WARN .*");
        assertThat(await(process, "Serving")).matches(TIME + " Serving .*");
        assertThat(await(process, "The console is at")).contains("http://127.0.0.1:");
        await(process, "millrace users create");
        dag("broken", "true");
        await(process, "broken.json is no longer broken.");

        Call failed = Call.of("dag", "trigger", "quick", "--name", "one", "--wait", log);
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.err()).contains("Task \"work\" failed").doesNotContain("No scheduler");
        await(process, "quick/one/work: try 1 ended as failed");

        dag("quick", "until [ -e go ]; do sleep 0.05; done");
        await(process, "Replaced the DAG quick");
        Call.of("dag", "clear", "quick", "one", log).lines();
        await(process, "quick/one/work: try 2 began");
        Call.of("dag", "clear", "quick", "one", log).lines();
        assertThat(await(process, "quick/one/work")).contains("try 2 ended as cancelled");
        await(process, "quick/one/work: try 3 began");

        process.toHandle().destroy();
        await(process, "Stopping");
        Files.createFile(folder.resolve("go"));

        await(process, "quick/one: the run ended as success");
        await(process, "Stopped");
        assertThat(process.waitFor()).isEqualTo(143);
        assertThat(Call.of("dag", "trigger", "quick", log).err()).contains("No scheduler is alive");
    }
}
