package dev.millrace.cli;

import dev.millrace.scheduler.SchedulerBuilder;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How much a scheduler does at once. */
final class CapacityOptions {
    @Option(names = "--threads", paramLabel = "N", description = "How many tasks run at once. Default: 16.")
    @Nullable
    Integer threads;

    @Option(
            names = "--pool",
            paramLabel = "NAME=SLOTS",
            description = "How many tasks of a pool run at once. Repeatable.")
    Map<String, Integer> pools = new LinkedHashMap<>();

    SchedulerBuilder appliedTo(SchedulerBuilder builder) {
        pools.forEach(builder::pool);
        return threads == null ? builder : builder.threads(threads);
    }
}
