package dev.millrace.benchmarks;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The results as Markdown. */
final class Report {
    static final List<String> HEAD = List.of("Work", "Millrace", "Beside", "Its time", "Result", "Target", "Verdict");

    private Report() {}

    static String head() {
        return row(HEAD) + "\n" + "|---".repeat(HEAD.size()) + "|";
    }

    static String row(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |";
    }

    static String machine() throws IOException {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        return String.format(
                Locale.ROOT,
                "%d cores of %s, %.0f GiB, %s, %s %s",
                Runtime.getRuntime().availableProcessors(),
                processor(),
                memory / (double) (1 << 30),
                System.getProperty("os.name"),
                System.getProperty("java.vm.name"),
                System.getProperty("java.version"));
    }

    private static String processor() throws IOException {
        Path linux = Path.of("/proc/cpuinfo");
        List<String> facts = Files.isReadable(linux) ? Files.readAllLines(linux) : List.of();
        return facts.stream()
                .filter(fact -> fact.startsWith("model name"))
                .map(fact -> fact.substring(fact.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
    }
}
