package dev.millrace.scheduler.internal.rules;

import dev.millrace.scheduler.internal.state.TaskKey;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A run's tasks that are ready for an attempt, now or at a set time. */
final class Agenda {
    private static final Comparator<Timed> BY_TIME =
            Comparator.comparing(Timed::dueAt).thenComparing(Timed::candidate);

    private final NavigableSet<Timed> later = new TreeSet<>(BY_TIME);
    private final Map<Optional<String>, NavigableSet<Candidate>> byPool = new HashMap<>();

    private record Timed(Instant dueAt, Candidate candidate) {}

    void add(Candidate candidate, Optional<Instant> dueAt) {
        dueAt.ifPresentOrElse(
                at -> later.add(new Timed(at, candidate)),
                () -> queueOf(candidate).add(candidate));
    }

    void remove(Candidate candidate, Optional<Instant> dueAt) {
        dueAt.ifPresent(at -> later.remove(new Timed(at, candidate)));
        queueOf(candidate).remove(candidate);
    }

    private NavigableSet<Candidate> queueOf(Candidate candidate) {
        return byPool.computeIfAbsent(candidate.pool(), pool -> new TreeSet<>());
    }

    /** Lets in the retries and looks that are due. */
    void release(Round round) {
        while (!later.isEmpty() && round.hasReached(later.first().dueAt())) {
            Timed due = later.first();
            later.remove(due);
            add(due.candidate(), Optional.empty());
        }
    }

    /** Adds the best candidate of each pool that has a free slot, but for some tasks. */
    void addFirsts(Map<String, Integer> freeSlots, Set<TaskKey> but, List<Candidate> firsts) {
        byPool.forEach((pool, queue) -> {
            if (pool.isEmpty() || freeSlots.getOrDefault(pool.get(), 0) > 0) {
                for (Candidate candidate : queue) {
                    if (!but.contains(candidate.key())) {
                        firsts.add(candidate);
                        return;
                    }
                }
            }
        });
    }

    boolean isEmpty() {
        return later.isEmpty() && byPool.values().stream().allMatch(Set::isEmpty);
    }
}
