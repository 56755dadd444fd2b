package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
@DisabledOnOs(OS.WINDOWS)
class DagRunTest {
    @TempDir
    Path folder;

    private Path dag(String json) throws IOException {
        return new Workplace(folder).file("dag.json", json.replace('\'', '"'));
    }

    @Test
    void showsTheTasksLinesAndNeedsNoPoolOrLog() throws IOException {
        Path file = dag("""
                {'id': 'hello', 'params': {'who': 'all'}, 'tasks': [
                  {'id': 'say', 'type': 'shell', 'command': ['echo', 'hi {{ params.who }}'], 'pool': 'warehouse'}]}""");

        Call call = Call.of("dag", "run", file, "--param", "who=Ann");

        assertThat(call.lines()).containsExactly("hello: success; tasks: 1 success");
        assertThat(call.err())
                .containsSubsequence("hello/say: try 1 began", "hello/say | hi Ann", "try 1 ended as success");
        assertThat(LogOption.DEFAULT_FILE).doesNotExist();
    }

    @Test
    void aFailureNamesItsTaskAndIsReported() throws IOException {
        Workplace place = new Workplace(folder);
        Path file = dag("""
                {'id': 'd', 'tasks': [
                  {'id': 'a', 'type': 'shell', 'command': ['sh', '-c', 'exit 3'], 'retries': 1, 'retryDelay': 'PT0S'},
                  {'id': 'b', 'type': 'shell', 'command': ['true'], 'after': ['a']}]}""");

        Call call = Call.of("dag", "run", file, "--report", place.reportFile());

        assertThat(call.status()).isEqualTo(1);
        assertThat(call.err()).containsPattern("error: Task \"a\" failed: .*3").contains("try 2 ended as failed");
        assertThat(place.report().toString().replace('"', '\''))
                .isEqualTo("{'run':'failed','states':{'a':'failed','b':'upstream_failed'},'tries':{'a':2,'b':0}}");
    }

    @Test
    void findsATriggeredDagBesideTheFile() throws IOException {
        new Workplace(folder).file("other.json", """
                {"id": "child", "tasks": [{"id": "say", "type": "shell", "command": ["echo", "here"], "pool": "p"}]}""");

        Call call =
                Call.of("dag", "run", dag("{'id': 'd', 'tasks': [{'id': 'a', 'type': 'triggerDag', 'dag': 'child'}]}"));

        assertThat(call.lines()).containsExactly("d: success; tasks: 1 success");
        assertThat(call.err()).contains("child/say | here", "child: the run ended as success");
    }

    @Test
    void aWrongFileOrParameterIsAWrongCall() throws IOException {
        Path log = folder.resolve("log.db");
        assertThat(Call.of("dag", "run", dag("{'id': 'd', 'tasks': [{'id': 'a'}]}"), "--log", "jdbc:sqlite:" + log)
                        .status())
                .isEqualTo(2);
        assertThat(log).doesNotExist();

        Call call = Call.of(
                "dag",
                "run",
                dag("{'id': 'd', 'tasks': [{'id': 'a', 'type': 'shell', 'command': ['true']}]}"),
                "--param",
                "x=1");
        assertThat(call.status()).isEqualTo(2);
        assertThat(call.err()).contains("no parameter \"x\"");
    }
}
