package dev.millrace.scheduler.internal.state;

import dev.millrace.scheduler.store.history.TaskRecord;

/** A task, or one of its items, in a run. */
public record TaskKey(long run, String task, int item) {
    public static TaskKey of(TaskRecord record) {
        return new TaskKey(record.run(), record.task(), record.item());
    }
}
