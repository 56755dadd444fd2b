package dev.millrace.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A line of the table. */
sealed interface Line {
    List<Trial> trials();

    /** The cells, in the order of {@link Report#HEAD}. */
    List<String> cells(Times times);

    /** Millrace beside a peer or a yardstick. */
    record Beside(String work, Trial own, Trial other, Optional<Target> target) implements Line {
        Beside(String work, Trial own, Trial other, Target target) {
            this(work, own, other, Optional.of(target));
        }

        @Override
        public List<Trial> trials() {
            return List.of(own, other);
        }

        @Override
        public List<String> cells(Times times) {
            double ownTime = times.median(own);
            double otherTime = times.median(other);
            return List.of(
                    work,
                    times.describe(own),
                    other.name(),
                    times.describe(other),
                    target.orElse(Target.asFast(1)).ratio(ownTime, otherTime),
                    target.map(Target::toString).orElse(""),
                    target.map(wanted -> verdict(wanted.isMet(ownTime, otherTime)))
                            .orElse(""));
        }
    }

    /** The time from one task to the next. */
    record Hops(String work, Trial own, int hops, int mostMillis) implements Line {
        @Override
        public List<Trial> trials() {
            return List.of(own);
        }

        @Override
        public List<String> cells(Times times) {
            double millis = 1000 * times.median(own) / hops;
            return List.of(
                    work,
                    times.describe(own),
                    "",
                    "",
                    String.format(Locale.ROOT, "%.1f ms a hop", millis),
                    "at most " + mostMillis,
                    verdict(millis <= mostMillis));
        }
    }

    /** A comparison that this machine cannot make. */
    record Skipped(String work, String other, String reason) implements Line {
        @Override
        public List<Trial> trials() {
            return List.of();
        }

        @Override
        public List<String> cells(Times times) {
            return List.of(work, "", other, "", "", "", "skipped: " + reason);
        }
    }

    private static String verdict(boolean met) {
        return met ? "met" : "**missed**";
    }
}
