package dev.millrace.benchmarks;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A program to run, with what it adds to the environment. */
record Command(List<String> words, Map<String, String> environment) {
    private static final Duration LONGEST = Duration.ofMinutes(15);

    /** How long the process lived, and the last line that it printed. */
    record Ended(Duration took, String lastLine) {}

    static Command of(String... words) {
        return new Command(List.of(words), Map.of());
    }

    Ended run() throws IOException, InterruptedException {
        Path output = Files.createTempFile("millrace-benchmark", ".log");
        try {
            ProcessBuilder builder =
                    new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(output.toFile());
            builder.environment().putAll(environment);
            long began = System.nanoTime();
            Process process = builder.start();
            try {
                boolean ended = process.waitFor(LONGEST.toSeconds(), TimeUnit.SECONDS);
                Duration took = Duration.ofNanos(System.nanoTime() - began);
                String printed = new String(Files.readAllBytes(output), StandardCharsets.UTF_8).strip();
                if (!ended || process.exitValue() != 0) {
                    throw new IllegalStateException(
                            (ended ? "It exited with " + process.exitValue() : "It took too long") + ": " + printed);
                }
                return new Ended(took, printed.substring(printed.lastIndexOf('\n') + 1));
            } finally {
                process.destroyForcibly().waitFor();
            }
        } finally {
            Files.delete(output);
        }
    }
}
