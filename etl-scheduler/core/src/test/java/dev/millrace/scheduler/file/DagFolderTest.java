package dev.millrace.scheduler.file;

import static dev.millrace.scheduler.file.DagFileTest.CONTEXT;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.data.ModelException;
import dev.millrace.scheduler.dag.Dag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DagFolderTest {
    private static final Duration NEVER = Duration.ofDays(1);

    @TempDir
    Path outer;

    private final Heard heard = new Heard();

    private static final class Heard implements DagFolder.Listener {
        final BlockingQueue<String> events = new LinkedBlockingQueue<>();
        volatile String refused = "";
        volatile Thread caller = Thread.currentThread();

        @Override
        public void added(Dag dag) {
            take("added", dag);
        }

        @Override
        public void changed(Dag dag) {
            take("changed", dag);
        }

        private void take(String event, Dag dag) {
            caller = Thread.currentThread();
            if (dag.outline().description().equals(refused)) {
                throw new ModelException("There is no such pool.");
            }
            events.add(event + " " + dag.id() + " " + dag.outline().description());
        }

        @Override
        public void removed(String dagId) {
            events.add("removed " + dagId);
        }

        @Override
        public void broken(Path file, List<String> errors) {
            events.add("broken " + file.getFileName());
        }

        List<String> all() {
            List<String> all = new ArrayList<>();
            events.drainTo(all);
            return all;
        }

        String next() throws InterruptedException {
            return String.valueOf(events.poll(60, TimeUnit.SECONDS));
        }
    }

    @BeforeEach
    void makeTheFolder() throws IOException {
        Files.createDirectory(at(""));
    }

    private Path at(String name) {
        return outer.resolve("dags").resolve(name).normalize();
    }

    private Path write(String name, String json) throws IOException {
        Files.createDirectories(at(name + "/.."));
        return Files.writeString(at(name), json.replace('\'', '"'));
    }

    private Path dag(String name, String id, String version) throws IOException {
        return write(
                name,
                "{'id': '%s', 'description': '%s', 'tasks': [{'id': 'a', 'type': 'where'}]}".formatted(id, version));
    }

    private DagFolder open() {
        return DagFolder.read(at(""), CONTEXT, heard);
    }

    private List<String> after(DagFolder folder) {
        folder.refresh();
        return heard.all();
    }

    private void relink(String link, String target) throws IOException {
        Files.move(Files.createSymbolicLink(at(link + "_new"), Path.of(target)), at(link), ATOMIC_MOVE);
    }

    @Test
    void onlyDagFilesCountAndABrokenOneIsReported() throws IOException {
        dag("deep.dags/er.dags/sales.json", "sales", "1");
        write("cut.json", "{'id': 'cut' 'tasks': [");
        write("empty.dag.json", "");
        write("typo.json", "{'id': 'typo', 'schedule': '@daily', 'task': []}");
        write("model.json", "{'entities': [{'name': 'tasks', 'schedule': 1}]}");
        write("cut-model.json", "{'entities': [");
        write("rules.json", "{'table': 'tasks', 'rules': []}");
        write("data.json", "[{'tasks': 3}]");
        dag("sales.json~", "backup", "1");
        dag(".git/x.json", "hidden", "1");
        dag("inbox/sent.dag.json", "sent", "1");
        dag("inbox/unpacked.dags/sent.dag.json", "unpacked", "1");
        Files.createSymbolicLink(at("loop.dags"), at(""));
        Files.createSymbolicLink(at("dangling.json"), at("nothing"));

        try (DagFolder folder = open()) {
            assertThat(heard.all())
                    .containsExactly("added sales 1", "broken cut.json", "broken empty.dag.json", "broken typo.json");
            assertThat(folder.errors().get(at("cut.json")))
                    .singleElement()
                    .asString()
                    .contains("line 1, column 14");
            assertThat(after(folder)).isEmpty();

            dag("data.json", "data", "1");
            assertThat(after(folder)).containsExactly("added data 1");
        }
    }

    @Test
    void aBrokenFileKeepsItsLastGoodVersionUntilItIsMendedOrDeleted() throws IOException {
        dag("a.json", "a", "1");
        try (DagFolder folder = open()) {
            heard.all();
            write("a.json", "");
            dag("b.json", "b", "1");
            assertThat(after(folder)).containsExactly("added b 1", "broken a.json");
            assertThat(folder.dags()).map(Dag::id).containsExactly("a", "b");

            dag("a.json", "a", "2");
            assertThat(after(folder)).containsExactly("changed a 2");
            assertThat(folder.errors()).isEmpty();

            write("a.json", "{'id': 'a'}");
            assertThat(after(folder)).containsExactly("broken a.json");
            Files.delete(at("a.json"));
            write("b.json", "{'entities': []}");
            assertThat(after(folder)).containsExactly("removed a", "removed b");
            assertThat(folder.errors()).isEmpty();
        }
    }

    @Test
    void anIdStaysWithTheFileThatHadItAndPassesOnWhenThatGoes() throws IOException {
        dag("m.json", "x", "m");
        dag("z.json", "x", "z");
        try (DagFolder folder = open()) {
            assertThat(heard.all()).containsExactly("added x m", "broken z.json");
            assertThat(folder.errors().get(at("z.json")))
                    .singleElement()
                    .asString()
                    .contains("\"x\"", "m.json");

            dag("a.json", "x", "a");
            assertThat(after(folder)).containsExactly("broken a.json");
            write("m.json", "{");
            assertThat(after(folder)).containsExactly("broken m.json");
            Files.delete(at("m.json"));
            assertThat(after(folder)).containsExactly("changed x a", "broken z.json");
        }
    }

    @Test
    void filesMayChangeOrSwapTheirIds() throws IOException {
        dag("a.json", "x", "1");
        dag("b.json", "y", "1");
        try (DagFolder folder = open()) {
            heard.all();
            dag("a.json", "y", "2");
            assertThat(after(folder)).containsExactly("broken a.json");
            assertThat(folder.dags()).map(Dag::id).containsExactly("x", "y");
            dag("b.json", "x", "2");
            assertThat(after(folder)).containsExactly("changed y 2", "changed x 2");
            dag("b.json", "z", "3");
            assertThat(after(folder)).containsExactly("added z 3", "removed x");
        }
    }

    @Test
    void aDagThatTheListenerRefusesIsBrokenAndIsOfferedAgain() throws IOException {
        dag("a.json", "a", "1");
        try (DagFolder folder = open()) {
            heard.all();
            heard.refused = "2";
            dag("a.json", "a", "2");
            assertThat(after(folder)).containsExactly("broken a.json");
            assertThat(folder.errors().get(at("a.json"))).containsExactly(at("a.json") + ": There is no such pool.");
            assertThat(folder.dags().get(0).outline().description()).isEqualTo("1");

            heard.refused = "";
            assertThat(after(folder)).containsExactly("changed a 2");
        }
    }

    @Test
    void aFolderThatIsAwayLosesNoDag() throws IOException {
        dag("a.json", "a", "1");
        try (DagFolder folder = open()) {
            heard.all();
            Files.move(at(""), at("../away"));
            assertThat(after(folder)).containsExactly("broken dags");
            assertThat(folder.dags()).hasSize(1);
            assertThatThrownBy(this::open).hasMessageEndingWith("there is no such folder.");

            Files.move(at("../away"), at(""));
            assertThat(after(folder)).isEmpty();
            assertThat(folder.errors()).isEmpty();
        }
    }

    @Test
    void theWatchSeesNewSubfoldersAnEditorsSaveAndDeletionAndEndsOnClose() throws Exception {
        DagFolder folder = open().watch(NEVER);
        try (folder) {
            dag("../made/sub.dags/a.json", "a", "1");
            Files.move(at("../made"), at("new.dags"));
            assertThat(heard.next()).isEqualTo("added a 1");

            Files.move(dag("new.dags/sub.dags/.a.tmp", "a", "2"), at("new.dags/sub.dags/a.json"), ATOMIC_MOVE);
            assertThat(heard.next()).isEqualTo("changed a 2");

            Files.move(at("new.dags"), at("renamed.dags"));
            assertThat(heard.next()).isEqualTo("changed a 2");

            Files.move(at("renamed.dags/sub.dags"), at("../gone"));
            assertThat(heard.next()).isEqualTo("removed a");
            assertThat(heard.caller.getName()).isEqualTo("millrace-dag-folder");
        }
        assertThat(heard.caller.isAlive()).isFalse();
        dag("late.json", "late", "1");
        assertThat(after(folder)).isEmpty();
    }

    @Test
    void theWatchFollowsTheSwapOfALinkInTheFolder() throws Exception {
        dag("..v1/a.json", "a", "1");
        dag("..v2/a.json", "a", "2");
        relink("..data", "..v1");
        relink("a.json", "..data/a.json");
        try (DagFolder folder = open().watch(NEVER)) {
            assertThat(heard.all()).containsExactly("added a 1");
            relink("..data", "..v2");
            assertThat(heard.next()).isEqualTo("changed a 2");
            assertThat(folder.errors()).isEmpty();
        }
    }

    @Test
    void theWatchFollowsTheSwapOfTheFolderItself() throws Exception {
        dag("../v1/a.json", "a", "1");
        dag("../v2/a.json", "a", "2");
        Files.delete(at(""));
        relink("../dags", "v1");
        try (DagFolder folder = open().watch(NEVER)) {
            heard.all();
            relink("../dags", "v2");
            assertThat(heard.next()).isEqualTo("changed a 2");
            Files.move(dag(".b", "b", "1"), at("b.json"));
            assertThat(heard.next()).isEqualTo("added b 1");
            assertThat(folder.errors()).isEmpty();
        }
    }

    @Test
    void theRescanFindsAChangeOfWhichNoEventTells() throws Exception {
        Path target = dag("../far/a.json", "a", "1");
        Files.createSymbolicLink(at("a.json"), target);
        try (DagFolder folder = open().watch(Duration.ofMillis(20))) {
            heard.all();
            Files.move(dag("../far/next", "a", "2"), target, ATOMIC_MOVE);
            assertThat(heard.next()).isEqualTo("changed a 2");
            assertThat(folder.errors()).isEmpty();
        }
    }
}
