package dev.millrace.scheduler.console.internal.runs;

import dev.millrace.scheduler.console.internal.web.Request;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.RunQuery;
import dev.millrace.scheduler.store.history.RunRecord;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One page of runs, newest first.
 *
 * @param newest a link, or empty
 */
record RunWindow(List<RunRecord> runs, String newest, String older) {
    static RunWindow of(RunLog log, RunQuery query, Request request, int size) {
        Optional<Long> before = request.queryNumber("before");
        List<RunRecord> found = log.runs(before.map(query::before).orElse(query).limit(size + 1));
        return new RunWindow(
                found.subList(0, Math.min(size, found.size())),
                before.isPresent() ? Links.with(request, "before", "") : "",
                found.size() > size
                        ? Links.with(request, "before", found.get(size - 1).id())
                        : "");
    }

    static List<RunRecord> oldestFirst(List<RunRecord> runs) {
        return runs.stream().sorted(Comparator.comparingLong(RunRecord::id)).toList();
    }

    static boolean anyUnfinished(List<RunRecord> runs) {
        return runs.stream().anyMatch(run -> !run.state().isFinished());
    }
}
