package dev.millrace.cli;

import dev.millrace.scheduler.store.Retention;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which finished runs stay in the run log. */
final class RetentionOptions {
    @Option(names = "--keep", paramLabel = "DURATION", description = "Delete runs that ended longer ago, such as P90D.")
    @Nullable
    String age;

    @Option(names = "--keep-runs", paramLabel = "N", description = "Delete all but each DAG's newest N finished runs.")
    @Nullable
    Integer runs;

    Optional<Retention> retention() {
        if (age == null) {
            return Optional.ofNullable(runs).map(Retention::ofRuns);
        }
        Retention young = Retention.ofAge(Times.duration("--keep", age));
        return Optional.of(runs == null ? young : young.atMost(runs));
    }
}
