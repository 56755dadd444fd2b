package dev.millrace.scheduler.internal.rules;

import dev.millrace.scheduler.dag.TriggerRule;
import dev.millrace.scheduler.store.history.TaskState;
import java.util.List;
import java.util.function.Function;

/** How the tasks directly before a task stand, and what a trigger rule makes of that. */
record Upstream(int succeeded, int failed, int upstreamFailed, int skipped, int unfinished) {
    enum Verdict {
        WAIT,
        RUN,
        SKIP,
        FAIL
    }

    static Upstream of(List<String> tasks, Function<String, TaskState> states) {
        int succeeded = 0;
        int failed = 0;
        int upstreamFailed = 0;
        int skipped = 0;
        int unfinished = 0;
        for (String task : tasks) {
            switch (states.apply(task)) {
                case SUCCESS -> succeeded++;
                case FAILED -> failed++;
                case UPSTREAM_FAILED, CANCELLED -> upstreamFailed++;
                case SKIPPED -> skipped++;
                default -> unfinished++;
            }
        }
        return new Upstream(succeeded, failed, upstreamFailed, skipped, unfinished);
    }

    Verdict under(TriggerRule rule) {
        int bad = failed + upstreamFailed;
        if (succeeded + bad + skipped + unfinished == 0) {
            return Verdict.RUN;
        }
        return switch (rule) {
            // A skip waits for the rest, so that the order in which they end cannot hide a failure.
            case ALL_SUCCESS -> bad > 0 ? Verdict.FAIL : atTheEnd(skipped > 0 ? Verdict.SKIP : Verdict.RUN);
            case ALL_FAILED -> succeeded + skipped > 0 ? Verdict.SKIP : atTheEnd(Verdict.RUN);
            case ALL_DONE -> atTheEnd(Verdict.RUN);
            case ALL_SKIPPED -> succeeded + bad > 0 ? Verdict.SKIP : atTheEnd(Verdict.RUN);
            case ONE_SUCCESS -> succeeded > 0 ? Verdict.RUN : atTheEnd(bad > 0 ? Verdict.FAIL : Verdict.SKIP);
            case ONE_FAILED -> bad > 0 ? Verdict.RUN : atTheEnd(Verdict.SKIP);
            case ONE_DONE -> succeeded + failed > 0 ? Verdict.RUN : atTheEnd(Verdict.SKIP);
            case NONE_FAILED -> bad > 0 ? Verdict.FAIL : atTheEnd(Verdict.RUN);
            case NONE_SKIPPED -> skipped > 0 ? Verdict.SKIP : atTheEnd(Verdict.RUN);
            case NONE_FAILED_MIN_ONE_SUCCESS ->
                bad > 0 ? Verdict.FAIL : atTheEnd(succeeded > 0 ? Verdict.RUN : Verdict.SKIP);
            case ALWAYS -> Verdict.RUN;
        };
    }

    private Verdict atTheEnd(Verdict verdict) {
        return unfinished > 0 ? Verdict.WAIT : verdict;
    }
}
