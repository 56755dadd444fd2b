package dev.millrace.benchmarks;

import dev.millrace.benchmarks.jobs.Job;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Says how each program is started. All that are Java run on this JVM's own installation. */
final class Programs {
    private static final String JAVA_HOME = System.getProperty("java.home");
    private static final String JAVA = Path.of(JAVA_HOME, "bin", "java").toString();

    private final Path launcher;
    private final Path classPath;

    /** The heap that a JVM is given. */
    enum Heap {
        DEFAULT,
        SMALL;

        List<String> options() {
            return this == SMALL ? List.of("-Xmx64m") : List.of();
        }
    }

    /** Leaves the class path in the folder as an argument file, with which a job can be run by hand too. */
    Programs(Path launcher, Path folder) throws IOException {
        this.launcher = launcher;
        this.classPath = Files.writeString(
                Files.createDirectories(folder).resolve("classpath"),
                "-cp \"" + System.getProperty("java.class.path").replace("\\", "\\\\") + "\"\n");
    }

    Command job(Heap heap, String... arguments) {
        List<String> words = new ArrayList<>(List.of(JAVA, "@" + classPath));
        words.addAll(heap.options());
        words.add(Job.class.getName());
        words.addAll(List.of(arguments));
        return new Command(words, Map.of());
    }

    Command load(Heap heap, Object file, String url, String... more) {
        List<String> words = new ArrayList<>(
                List.of(launcher.toString(), "load", file.toString(), "--into", url, "--table", "orders"));
        words.addAll(List.of(more));
        return new Command(words, Map.of("JAVA_HOME", JAVA_HOME, "JAVA_OPTS", String.join(" ", heap.options())));
    }

    static Command javaVersion() {
        return Command.of(JAVA, "-version");
    }

    static boolean hasPsql() {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "psql")));
    }

    static Command psqlCopy(Path file, String url) {
        String copy = "\\copy orders from '" + file.toString().replace("'", "''") + "' csv header";
        return new Command(
                List.of("psql", "-X", "-w", "-c", copy, url.substring("jdbc:".length())),
                Map.of("PGCLIENTENCODING", "UTF8"));
    }
}
