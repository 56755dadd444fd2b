package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The scripts, in an installation made of this test's class path. */
@Timeout(300)
@DisabledOnOs(OS.WINDOWS)
@EnabledIfSystemProperty(named = "millrace.test.services", matches = "true")
class LauncherTest {
    @TempDir
    Path folder;

    @Test
    void theArchiveIsUsedWhileItFitsAndIsSilentlyLeftWhenItDoesNot() throws Exception {
        Path home = install(folder.resolve("millrace"));
        Files.writeString(folder.resolve("items.csv"), "id,name\n1,tea\n");
        assertThat(run("", "sh", home + "/bin/millrace-prepare")).isEmpty();

        assertThat(loadUsesArchive(home, "")).isTrue();
        assertThat(loadUsesArchive(home, "-XX:+UseParallelGC -Xmx64m")).isTrue();

        Path moved = Files.move(home, folder.resolve("moved here"));
        assertThat(loadUsesArchive(moved, "")).isFalse();
        Files.move(moved, home);

        Path archive = home.resolve("cache/classes.jsa");
        byte[] whole = Files.readAllBytes(archive);
        Files.delete(archive);
        Files.write(archive, Arrays.copyOf(whole, whole.length / 2));
        assertThat(loadUsesArchive(home, "")).isFalse();
    }

    private boolean loadUsesArchive(Path home, String options) throws Exception {
        String said = run(
                options + " -Xlog:class+load:file=classes.log",
                "sh",
                home + "/bin/millrace",
                "load",
                "items.csv",
                "--into",
                "jdbc:sqlite:dwh.db");
        assertThat(said.lines()).singleElement().asString().endsWith("1 inserted");
        return Files.readString(folder.resolve("classes.log")).contains(Main.class.getName() + " source: shared");
    }

    private String run(String options, String... command) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("JAVA_OPTS", options);
        Process process = builder.start();
        String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(said).isZero();
        return said;
    }

    private static Path install(Path home) throws Exception {
        Path bin = Files.createDirectories(home.resolve("bin"));
        for (String script : List.of("millrace", "millrace-prepare")) {
            Files.copy(Path.of("src/dist", script), bin.resolve(script));
        }
        Path lib = Files.createDirectories(home.resolve("lib"));
        String[] entries = System.getProperty("java.class.path").split(File.pathSeparator);
        for (int i = 0; i < entries.length; i++) {
            Path entry = Path.of(entries[i]);
            Path jar = lib.resolve(i + ".jar");
            if (Files.isRegularFile(entry)) {
                Files.copy(entry, jar);
            } else if (entry.endsWith("classes")) {
                ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
                assertThat(tool.run(System.out, System.err, "cf", jar.toString(), "-C", entry.toString(), "."))
                        .isZero();
            }
        }
        return home;
    }
}
