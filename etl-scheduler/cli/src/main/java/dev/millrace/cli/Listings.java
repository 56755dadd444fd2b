package dev.millrace.cli;

import dev.millrace.data.DataType;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.TaskRecord;
import java.util.Optional;

/** How runs and tasks are shown. */
final class Listings {
    private Listings() {}

    static Listing<RunRecord> runs() {
        return new Listing<RunRecord>()
                .text("dag", RunRecord::dag)
                .text("run", RunRecord::name)
                .text("kind", RunRecord::kind)
                .text("state", RunRecord::state)
                .time("intervalStart", run -> Optional.of(run.intervalStart()))
                .time("startedAt", RunRecord::startedAt)
                .time("endedAt", RunRecord::endedAt)
                .column("params", DataType.JSON, run -> Optional.of(run.params()));
    }

    static Listing<TaskRecord> tasks() {
        return new Listing<TaskRecord>()
                .text("task", TaskRecord::task)
                .number("item", task -> item(task.item()))
                .text("state", TaskRecord::state)
                .number("tries", task -> Optional.of(task.tries()))
                .time("startedAt", TaskRecord::startedAt)
                .time("endedAt", TaskRecord::endedAt)
                .time("dueAt", TaskRecord::dueAt)
                .optionalText("reason", TaskRecord::reason);
    }

    static Optional<Integer> item(int index) {
        return index == TaskRecord.WHOLE ? Optional.empty() : Optional.of(index);
    }

    /** Such as {@code load} or {@code load[2]}. */
    static String label(String task, int index) {
        return task + item(index).map(found -> "[" + found + "]").orElse("");
    }
}
