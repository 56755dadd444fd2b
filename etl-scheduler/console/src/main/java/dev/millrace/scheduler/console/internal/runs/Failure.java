package dev.millrace.scheduler.console.internal.runs;

import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.history.ProblemRecord;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.TaskRecord;
import java.util.List;

/** A task that failed, with the first bad cell, row or document of its last attempt, if it met one. */
record Failure(TaskRecord task, List<ProblemRecord> firstProblem, int problems) {
    private static final int MOST = 3;

    static List<Failure> of(RunLog log, RunRecord run) {
        List<TaskRecord> failed = log.failures(run.id(), MOST);
        return failed.stream()
                .filter(task -> task.item() != TaskRecord.WHOLE
                        || failed.stream()
                                        .filter(other -> other.task().equals(task.task()))
                                        .count()
                                == 1)
                .map(task -> {
                    List<ProblemRecord> all = log.problems(task.attempt());
                    return new Failure(task, all.stream().limit(1).toList(), all.size());
                })
                .toList();
    }
}
