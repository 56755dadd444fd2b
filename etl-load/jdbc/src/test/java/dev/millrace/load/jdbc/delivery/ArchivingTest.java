package dev.millrace.load.jdbc.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.Pipeline;
import dev.millrace.data.Attribute;
import dev.millrace.data.Role;
import dev.millrace.extract.Column;
import dev.millrace.extract.csv.Csv;
import dev.millrace.extract.jdbc.testing.OnDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase;
import dev.millrace.load.jdbc.Table;
import dev.millrace.model.Model;
import dev.millrace.run.Context;
import dev.millrace.run.PartResult;
import dev.millrace.run.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class ArchivingTest {
    private Inbox inbox;
    private Path top;

    @BeforeEach
    void makeInbox(@TempDir Path folder) {
        top = folder;
        inbox = new Inbox(folder);
    }

    private static RunResult load(Csv files, TestDatabase database) {
        return Pipeline.named("stock")
                .from(files)
                .to(Table.of(database.url(), "stock").create())
                .run();
    }

    private static List<String> stock(TestDatabase database) {
        return database.rows("select sku from stock order by sku");
    }

    private String folder(String name) {
        return top.resolve(name).toString();
    }

    @OnDatabase({TestDatabase.Kind.POSTGRES, TestDatabase.Kind.SQLITE})
    void aFileSentTwiceLoadsOnceAndBothCopiesAreKept(TestDatabase database) {
        for (String line : List.of("T,1", "T,1", "R,1")) {
            inbox.send("a.csv", line);
            load(inbox.archiving(), database);
        }

        assertThat(stock(database)).containsExactly("R", "T");
        assertThat(inbox.files("done"))
                .containsOnlyKeys("a.csv", "a.2.csv", "a.3.csv")
                .containsEntry("a.3.csv", Inbox.content("R,1"));
    }

    @OnDatabase(TestDatabase.Kind.SQLITE)
    void theVariablePartOfThePathIsKeptAndAnArchiveWithinTheInboxIsNotRead(TestDatabase database) {
        inbox.send("north/may/a.csv", "T,1");
        Csv files = inbox.source("**/*.csv")
                .archiveTo(folder("in/done"))
                .removeArchivedFolders()
                .ignoreAbsentFiles();

        load(files, database);
        load(files, database);

        assertThat(stock(database)).containsExactly("T");
        assertThat(inbox.files("in")).containsOnlyKeys("done/north/may/a.csv");
        assertThat(inbox.in().resolve("north")).doesNotExist();
    }

    @OnDatabase(TestDatabase.Kind.SQLITE)
    void aBogusFileGoesToTheFailedFolderWithItsReason(TestDatabase database) {
        inbox.send("a.csv", "T,1", "R,lots");
        inbox.send("b.csv", "S,1");

        load(inbox.source("*.csv").ignoreBogusFiles().failedTo(folder("bad")), database);

        assertThat(stock(database)).containsExactly("S");
        assertThat(inbox.files("in")).containsOnlyKeys("b.csv");
        assertThat(inbox.files("bad")).containsOnlyKeys("a.csv", "a.csv.error.txt");
        assertThat(inbox.files("bad").get("a.csv.error.txt")).contains("line 3", "lots");
        assertThat(database.rows("select name from sqlite_master where type = 'table'"))
                .containsExactly("stock");
    }

    @OnDatabase(TestDatabase.Kind.SQLITE)
    void aBogusFileIsNeverArchivedAndSkippedFilesCanBeLeft(TestDatabase database) {
        inbox.send("a.csv", "T,1");
        load(inbox.archiving(), database);
        inbox.send("a.csv", "T,1");
        inbox.send("b.csv", "R,lots");

        load(inbox.archiving().ignoreBogusFiles().failedTo(folder("bad")).leaveSkipped(), database);
        assertThat(inbox.files("in")).containsOnlyKeys("a.csv", "b.csv");

        load(inbox.archiving().ignoreBogusFiles(), database);
        assertThat(inbox.files("in")).containsOnlyKeys("b.csv");
    }

    @OnDatabase(TestDatabase.Kind.SQLITE)
    void aFailedMoveNeverLoadsTheFileAgainAndIsFinishedLater(TestDatabase database) throws IOException {
        inbox.send("a.csv", "T,1");
        Path obstacle = Files.writeString(top.resolve("done"), "a file where the folder should be");
        Csv files = inbox.archiving().loadRepeats();

        assertThatThrownBy(() -> load(files, database)).hasMessageContaining("Its rows are committed");
        assertThat(load(files.ignoreArchiveErrors(), database).warnings())
                .anyMatch(warning -> warning.startsWith("Cannot move"));
        Files.delete(obstacle);
        load(files, database);

        assertThat(stock(database)).containsExactly("T");
        assertThat(inbox.files("done")).containsOnlyKeys("a.csv");
        assertThatThrownBy(() -> load(files, database)).hasMessageContaining("No file found");
    }

    @OnDatabase(TestDatabase.Kind.SQLITE)
    void aFileThatWasLinkedIntoTheArchiveBeforeAKillIsNotArchivedTwice(TestDatabase database) throws IOException {
        inbox.send("a.csv", "T,1");
        Path archive = Files.writeString(top.resolve("done"), "a file where the folder should be");
        Csv files = inbox.archiving().ignoreArchiveErrors();
        load(files, database);
        Files.delete(archive);
        Files.createLink(
                Files.createDirectory(archive).resolve("a.csv"), inbox.in().resolve(".millrace-hold/a.csv"));

        load(files, database);

        assertThat(inbox.files("done")).containsOnlyKeys("a.csv");
        assertThat(inbox.in()).isEmptyDirectory();
    }

    @OnDatabase(TestDatabase.Kind.SQLITE)
    void aFileWaitsForItsMarker(TestDatabase database) throws IOException {
        inbox.send("a.csv", "T,1");
        inbox.send("b.csv", "R,1");
        Files.createFile(inbox.in().resolve("b.csv.ok"));

        RunResult result = load(inbox.source("*").deleteLoaded().readyMarker(".ok"), database);

        assertThat(stock(database)).containsExactly("R");
        assertThat(inbox.files("in")).containsOnlyKeys("a.csv");
        assertThat(result.warnings())
                .containsExactly("a.csv is not ready: its marker a.csv.ok is not there. It is left for the next run.");
    }

    @OnDatabase(TestDatabase.Kind.SQLITE)
    void aYoungFileIsLeftAndFailsARunThatReplaces(TestDatabase database) throws IOException {
        Files.setLastModifiedTime(inbox.send("a.csv", "T,1"), FileTime.fromMillis(0));
        inbox.send("b.csv", "R,1");
        Csv files = inbox.archiving().minAge(Duration.ofDays(1));

        load(files, database);

        assertThatThrownBy(Pipeline.named("stock")
                        .from(files)
                        .to(Table.of(database.url(), "stock").replace())::run)
                .hasMessageContaining("minAge");
        assertThat(stock(database)).containsExactly("T");
    }

    @OnDatabase(TestDatabase.Kind.SQLITE)
    void aFileThatGrowsAfterItIsListedIsLeft(TestDatabase database) {
        inbox.send("a.csv", "T,1");
        inbox.send("b.csv", "R,1");

        Pipeline.named("stock")
                .from(inbox.archiving())
                .filter(row -> Files.exists(inbox.send("b.csv", "R,1", "S,1")))
                .to(Table.of(database.url(), "stock").create())
                .run();
        assertThat(stock(database)).containsExactly("T");

        load(inbox.archiving(), database);
        assertThat(stock(database)).containsExactly("R", "S", "T");
    }

    @OnDatabase(TestDatabase.Kind.SQLITE)
    void skipLoadedAloneLeavesTheFilesAndLoadsOnlyWhatIsNew(TestDatabase database) {
        inbox.send("a.csv", "T,1");
        load(inbox.source("*.csv").skipLoaded(), database);
        inbox.send("b.csv", "R,1");

        RunResult result = load(inbox.source("*.csv").skipLoaded(), database);

        assertThat(result.parts())
                .extracting(PartResult::status)
                .containsExactly(PartResult.Status.SKIPPED, PartResult.Status.LOADED);
        assertThat(stock(database)).containsExactly("R", "T");
    }

    @OnDatabase(TestDatabase.Kind.SQLITE)
    void thePathAndVariablesFillRoles(TestDatabase database) {
        inbox.send("north/stock_20260131.csv", "T,1");
        inbox.send("south/stock_20260228.csv", "R,1");
        inbox.send("south/stock_draft.csv", "S,1");
        Csv files = inbox.source("#[^/]+#/*_#(\\d{8})#.csv")
                .expressionsBetween("#")
                .roleFromPath(Role.UNIT_ID, 1, 0)
                .roleFromPath(Role.DATE_BEGIN, 2, 1)
                .roleFromVariable(Role.DATE_END, "until")
                .columns(Column.named("unit").role(Role.UNIT_ID));
        Table table = Table.of(database.url(), "stock")
                .create()
                .attributes(
                        Attribute.named("sku"),
                        Attribute.named("unit"),
                        Attribute.named("since").role(Role.DATE_BEGIN),
                        Attribute.named("until").role(Role.DATE_END));

        Pipeline.named("stock").from(files).to(table).run(Context.create().withVariable("until", "2026-12-31"));

        assertThat(database.rows(
                        "select sku || unit || substr(since, 1, 10) || substr(until, 1, 4) from stock order by 1"))
                .containsExactly("Rsouth2026-02-282026", "Tnorth2026-01-312026");
        assertThatThrownBy(() -> files.roleFromPath(Role.UNIT_ID, 3, 0).rows().toList())
                .hasMessageContaining("expression 3");
    }

    @OnDatabase(TestDatabase.Kind.POSTGRES)
    void sqlBeforeRunsOnceForAllFilesAndItsBracesAreNoTemplate(TestDatabase database) throws IOException {
        database.execute("create table stock (sku text, qty integer)", "insert into stock values ('old', 1)");
        inbox.send("a.csv", "T,1");
        inbox.send("b.csv", "R,1");
        Model producer = Model.read(Files.writeString(top.resolve("in.json"), """
                {"entities": [{"$type": "CSVFileEntity", "name": "stock", "location": "in/*.csv", "archiveFolder": "done"}]}
                """));
        Model consumer = Model.parse("""
                {"entities": [{"$type": "LocalEntity", "name": "stock",
                  "sqlBefore": "delete from stock where qty = any ('{{1,2}}'::integer[])"}]}
                """);

        Pipeline.of(producer, consumer).run(Context.create().withConnection("dwh", database.url()));

        assertThat(stock(database)).containsExactly("R", "T");
    }

    @OnDatabase(TestDatabase.Kind.SQLITE)
    void noEntityReadsWhatAnotherHasArchivedWithinTheInbox(TestDatabase database) throws IOException {
        inbox.send("a.csv", "T,1");
        Model producer = Model.read(Files.writeString(top.resolve("in.json"), """
                {"entities": [
                  {"$type": "CSVFileEntity", "name": "stock", "location": "in/**/*.csv", "ignoreAbsentFiles": true},
                  {"$type": "CSVFileEntity", "name": "log", "location": "in/**/*.csv", "ignoreAbsentFiles": true,
                   "archiveFolder": "in/done"}]}
                """));
        Model consumer = Model.parse("""
                {"entities": [{"$type": "LocalEntity", "name": "stock", "precreateEntity": true},
                              {"$type": "LocalEntity", "name": "log", "precreateEntity": true}]}
                """);
        Context context = Context.create().withConnection("dwh", database.url());

        Pipeline.of(producer, consumer).run(context);
        Pipeline.of(producer, consumer).run(context);

        assertThat(stock(database)).containsExactly("T");
    }

    @OnDatabase(TestDatabase.Kind.SQLITE)
    void repeatedContentIsNotAppendedBesideATableThatIsReplaced(TestDatabase database) {
        Pipeline both = Pipeline.named("stock")
                .from(inbox.archiving())
                .to(
                        Table.of(database.url(), "latest").create().replace(),
                        Table.of(database.url(), "stock").create());
        inbox.send("a.csv", "T,1");
        both.run();
        inbox.send("a.csv", "T,1");

        assertThatThrownBy(both::run).hasMessageContaining("would double its rows");
        assertThat(stock(database)).containsExactly("T");
    }
}
