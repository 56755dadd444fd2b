package dev.millrace.cli;

import dev.millrace.Pipeline;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How many parts a command loads at once. */
final class ParallelOption {
    @Option(
            names = "--parallel",
            paramLabel = "N",
            description = "Load N files at once. It needs a ledger, and tables that are appended to in PostgreSQL.")
    @Nullable
    Integer parts;

    Pipeline applyTo(Pipeline pipeline) {
        return parts == null ? pipeline : pipeline.parallel(parts);
    }
}
