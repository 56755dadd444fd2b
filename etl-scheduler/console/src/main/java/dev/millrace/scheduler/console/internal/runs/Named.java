package dev.millrace.scheduler.console.internal.runs;

import dev.millrace.data.Names;
import dev.millrace.scheduler.console.internal.web.Refusal;
import dev.millrace.scheduler.console.internal.web.Request;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.history.AttemptRecord;
import dev.millrace.scheduler.store.history.DagRecord;
import dev.millrace.scheduler.store.history.RunKind;
import dev.millrace.scheduler.store.history.RunRecord;
import java.util.Optional;

/** Finds the record that a request's path names, or refuses the request. */
final class Named {
    private Named() {}

    static DagRecord dag(RunLog log, Request request) {
        String id = request.variable("dag");
        return log.dag(id).orElseThrow(() -> Refusal.notFound("DAG " + Names.quote(id)));
    }

    static RunRecord run(RunLog log, Request request) {
        long id = request.id("run");
        return log.run(id).orElseThrow(() -> Refusal.notFound("run " + id));
    }

    static AttemptRecord attempt(RunLog log, Request request) {
        long id = request.id("attempt");
        return log.attempt(id).orElseThrow(() -> Refusal.notFound("attempt " + id));
    }

    /** A plain pipeline has no DAG, even if one has its name. */
    static Optional<DagRecord> dagOf(RunLog log, RunRecord run) {
        return run.kind() == RunKind.PIPELINE ? Optional.empty() : log.dag(run.dag());
    }
}
