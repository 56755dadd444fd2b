package dev.millrace.scheduler.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.data.ModelException;
import dev.millrace.quality.testkit.TestAttempt;
import dev.millrace.quality.testkit.TestClock;
import dev.millrace.run.Context;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FolderCleaningTest {
    @TempDir
    Path folder;

    private final Context context = Context.create(Map.of()).withClock(new TestClock());
    private final TestAttempt attempt = new TestAttempt(context);

    private static Outcome counts(long deleted, long deletedBytes, long kept, long keptBytes) {
        return Outcome.done(
                Map.of("deleted", deleted, "deletedBytes", deletedBytes, "kept", kept, "keptBytes", keptBytes));
    }

    private FolderCleaning cleaning() {
        return Tasks.cleanFolder(folder.toString());
    }

    @Test
    void filesPastTheAgeGoIfTheyMatch() throws Exception {
        Typed.file(folder, "old.csv", 10, 31);
        Typed.file(folder, "edge.csv", 20, 30);
        Typed.file(folder, "old.txt", 40, 31);
        Path deep = Typed.file(folder, "sub/old.csv", 80, 31);

        assertThat(cleaning().matching("csv$").olderThan(Duration.ofDays(30)).execute(attempt))
                .isEqualTo(counts(1, 10, 1, 20));
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("edge.csv", "old.txt", "sub");
        assertThat(deep).exists();
    }

    @Test
    void theOldestGoUntilTheRestFit() throws Exception {
        Typed.file(folder, "a", 10, 1);
        Typed.file(folder, "x/y/b", 10, 4);
        Typed.file(folder, "z/c", 10, 3);
        Typed.file(folder, "z/d", 10, 2);

        assertThat(cleaning().depth(2).maxTotalSize(20).deleteEmptyFolders().execute(attempt))
                .isEqualTo(counts(2, 20, 2, 20));
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a", "z");
        assertThat(folder.resolve("z").toFile().list()).containsExactly("d");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linksAndTheHoldAreLeftAlone() throws Exception {
        Path outside = Typed.file(folder, "outside/old", 1, 9);
        Path held = Typed.file(folder, "in/.millrace-hold/old", 1, 9);
        Files.createSymbolicLink(folder.resolve("in/folder"), folder.resolve("outside"));
        Path link = Files.createSymbolicLink(folder.resolve("in/file"), outside);

        assertThat(cleanAll(folder, "in").execute(attempt)).isEqualTo(counts(0, 0, 0, 0));
        assertThatThrownBy(() -> cleanAll(folder, "in/folder").execute(attempt)).hasMessageContaining("it is a link");
        assertThatThrownBy(() -> cleanAll(folder, "in/.millrace-hold").execute(attempt))
                .hasMessageContaining("may not be loaded yet");
        assertThat(List.of(outside, held, link)).allMatch(Files::exists);
    }

    private static Task cleanAll(Path start, String path) {
        return Typed.task("cleanFolder", start, Map.of("path", path, "maxTotalSize", 0, "depth", 9));
    }

    @ParameterizedTest
    @CsvSource({
        "' ', blank",
        "{{ base }}, blank",
        "{{ base }}/data, blank",
        "data/{{ base }}, blank",
        "/, root",
        "data/.., root"
    })
    void aBlankOrRootPathIsRefused(String path, String why) throws Exception {
        // An archive has a root of its own, so no real one is at stake.
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("disk.zip"), Map.of("create", "true"))) {
            Path file = Typed.file(zip.getPath("/"), "data/old", 1, 9);
            TestAttempt blank = new TestAttempt(context.withVariable("base", ""));

            assertThatThrownBy(() -> cleanAll(zip.getPath("/"), path).execute(blank))
                    .isInstanceOf(ModelException.class)
                    .hasMessageContaining(why);
            assertThat(file).exists();
        }
    }

    @Test
    void aMissingFolderHasNothingToDeleteButAMissingBoundIsAnError() throws Exception {
        assertThat(cleanAll(folder, "absent").execute(attempt)).isEqualTo(counts(0, 0, 0, 0));
        assertThatThrownBy(() -> cleaning().execute(attempt)).hasMessageEndingWith("needs olderThan or maxTotalSize.");
    }
}
