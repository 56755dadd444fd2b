package dev.millrace.scheduler.internal.rules;

import dev.millrace.scheduler.dag.DagTask;
import dev.millrace.scheduler.internal.state.TaskKey;
import dev.millrace.scheduler.store.history.TaskRecord;
import java.util.Comparator;
import java.util.Optional;

/** A task that could start now. They sort by priority, and then with the oldest run first. */
record Candidate(RunSheet sheet, DagTask task, int position, int item) implements Comparable<Candidate> {
    private static final Comparator<Candidate> ORDER = Comparator.<Candidate>comparingLong(
                    one -> -(long) one.task().priority())
            .thenComparing(one -> one.sheet().run().intervalStart())
            .thenComparingLong(one -> one.sheet().run().id())
            .thenComparingInt(Candidate::position)
            .thenComparingInt(Candidate::item);

    TaskKey key() {
        return new TaskKey(sheet.run().id(), task.id(), item);
    }

    /** Listing a task's items takes no slot. */
    Optional<String> pool() {
        return item == TaskRecord.WHOLE && task.items().isPresent() ? Optional.empty() : task.pool();
    }

    @Override
    public int compareTo(Candidate other) {
        return ORDER.compare(this, other);
    }
}
