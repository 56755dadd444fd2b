package dev.millrace.scheduler.console.internal.operations;

import dev.millrace.data.Names;
import dev.millrace.scheduler.Scheduler;
import dev.millrace.scheduler.console.internal.web.Caller;
import dev.millrace.scheduler.console.internal.web.Refusal;
import dev.millrace.scheduler.control.DagControl;
import dev.millrace.scheduler.store.history.RunRecord;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Operates DAGs for a caller. */
public record DagOperations(Scheduler scheduler, Audit audit) {
    public RunRecord trigger(Caller caller, String dag, Optional<String> name, Map<String, ?> params) {
        DagControl control = control(dag);
        Optional<RunRecord> earlier = name.flatMap(given -> scheduler.log().run(dag, given));
        RunRecord run = name.map(given -> control.trigger(given, params)).orElseGet(() -> control.trigger(params));
        String detail = earlier.isPresent()
                ? "nothing queued: the run exists"
                : scheduler.context().redact(run.params());
        audit.record(caller, "dag.trigger", subject(run), detail);
        return run;
    }

    public void pause(Caller caller, String dag) {
        control(dag).pause();
        audit.record(caller, "dag.pause", dag, "");
    }

    public void resume(Caller caller, String dag) {
        control(dag).resume();
        audit.record(caller, "dag.resume", dag, "");
    }

    public List<RunRecord> backfill(Caller caller, String dag, Instant from, Instant to, Map<String, ?> params) {
        List<RunRecord> runs = control(dag).backfill(from, to, params);
        String values = runs.isEmpty()
                ? ""
                : " with " + scheduler.context().redact(runs.get(0).params());
        audit.record(caller, "dag.backfill", dag, runs.size() + " runs from " + from + " to " + to + values);
        return runs;
    }

    public RunRecord cancel(Caller caller, RunRecord run) {
        String detail = run.state().isFinished() ? "nothing changed: the run had ended" : "";
        return audited(caller, "run.cancel", detail, control(run.dag()).cancel(run.name()));
    }

    public RunRecord clear(Caller caller, RunRecord run) {
        return audited(caller, "run.clear", "all tasks", control(run.dag()).clear(run.name()));
    }

    public RunRecord clear(Caller caller, RunRecord run, String task) {
        return audited(
                caller, "run.clear", "from task " + task, control(run.dag()).clear(run.name(), task));
    }

    public RunRecord clearFailed(Caller caller, RunRecord run) {
        return audited(caller, "run.clear", "failed tasks", control(run.dag()).clearFailed(run.name()));
    }

    private RunRecord audited(Caller caller, String action, String detail, RunRecord run) {
        audit.record(caller, action, subject(run), detail);
        return run;
    }

    private DagControl control(String dag) {
        if (scheduler.log().dag(dag).isEmpty()) {
            throw Refusal.notFound("DAG " + Names.quote(dag));
        }
        return scheduler.dag(dag);
    }

    private static String subject(RunRecord run) {
        return run.dag() + "/" + run.name();
    }
}
