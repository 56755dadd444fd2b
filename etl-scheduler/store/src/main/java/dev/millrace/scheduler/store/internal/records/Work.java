package dev.millrace.scheduler.store.internal.records;

import java.util.List;

/** What waits to be stored, in order. */
sealed interface Work {
    /** What an entry costs in memory besides its texts, counted in characters. */
    int OVERHEAD = 64;

    /** The attempt to which entries belong. A plain run's gets its id only when its start has been stored. */
    final class Target {
        private volatile long attempt;

        Target(long attempt) {
            this.attempt = attempt;
        }

        long attempt() {
            return attempt;
        }

        void resolve(long id) {
            attempt = id;
        }
    }

    long weight();

    /**
     * Entries that are stored together.
     *
     * @param dropped how many others of the attempt found no room
     */
    record Entries(Target target, List<Entry> entries, long dropped) implements Work {
        @Override
        public long weight() {
            return entries.stream()
                    .mapToLong(entry -> OVERHEAD + entry.length())
                    .sum();
        }
    }

    /** A transaction of its own, which may be run again after a failure. */
    record Action(Runnable transaction) implements Work {
        @Override
        public long weight() {
            return 8L * OVERHEAD;
        }
    }
}
