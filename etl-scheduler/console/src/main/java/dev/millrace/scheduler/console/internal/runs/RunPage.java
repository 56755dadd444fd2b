package dev.millrace.scheduler.console.internal.runs;

import dev.millrace.scheduler.Scheduler;
import dev.millrace.scheduler.console.internal.web.Paths;
import dev.millrace.scheduler.console.internal.web.Request;
import dev.millrace.scheduler.console.internal.web.Response;
import dev.millrace.scheduler.console.internal.web.Route;
import dev.millrace.scheduler.console.internal.web.Views;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.RunQuery;
import dev.millrace.scheduler.store.history.DagOutline;
import dev.millrace.scheduler.store.history.DagRecord;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.TaskRecord;
import dev.millrace.scheduler.store.history.TaskState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One run: what failed, its graph, and its tasks on a Gantt chart. */
record RunPage(Scheduler scheduler, Views views) implements Route.Handler {
    @Override
    public Response handle(Request request) {
        RunLog log = scheduler.log();
        RunRecord run = Named.run(log, request);
        Optional<DagRecord> dag = Named.dagOf(log, run);
        Display show = Display.of(scheduler, dag);
        List<TaskRecord> records = log.tasks(run.id());
        Gantt gantt =
                Gantt.of(records, dag.map(found -> found.outline().tasks()).orElse(List.of()), show);
        Optional<String> task = request.query("task");
        Optional<String> state = request.query("state");
        List<Gantt.Row> rows = gantt.rows().stream()
                .filter(row -> task.map(row.task()::equals).orElse(true))
                .filter(row -> state.map(row.state()::equals).orElse(true))
                .toList();
        List<Failure> failures = Failure.of(log, run);
        Optional<String> focus =
                task.or(() -> failures.stream().map(each -> each.task().task()).findFirst());

        Map<String, Object> model = new HashMap<>();
        model.put("run", run);
        model.put("show", show);
        model.put("operable", dag.isPresent());
        model.put("paused", dag.filter(DagRecord::paused).isPresent());
        model.put("params", Parameter.of(run.params(), scheduler.context()::redact));
        model.put("failures", failures);
        model.put("children", log.runs(RunQuery.all().parent(run.id()).limit(Slice.ROWS)));
        dag.ifPresent(found -> model.put("graph", graph(run, found.outline(), records, focus)));
        model.put("gantt", gantt);
        model.put("tasks", Slice.of(rows, request, "tasks"));
        model.put(
                "counts",
                gantt.rows().stream()
                        .collect(Collectors.groupingBy(Gantt.Row::state, TreeMap::new, Collectors.counting())));
        model.put("filter", task.or(() -> state).orElse(""));
        model.put("live", !run.state().isFinished());
        return views.page(request, "run", model);
    }

    private static Diagram graph(RunRecord run, DagOutline dag, List<TaskRecord> records, Optional<String> focus) {
        Map<String, TaskRecord> tasks = records.stream()
                .filter(task -> task.item() == TaskRecord.WHOLE)
                .collect(Collectors.toMap(TaskRecord::task, Function.identity()));
        Map<String, TaskState> states = new HashMap<>();
        dag.tasks().forEach(node -> states.put(node.id(), TaskState.NONE));
        tasks.forEach((id, task) -> states.put(id, task.state()));
        return Diagram.of(dag, focus, states, id -> linkTo(run, id, Optional.ofNullable(tasks.get(id))));
    }

    /** To a task's last attempt, or else to its rows on the run's page. */
    static String linkTo(RunRecord run, String task, Optional<TaskRecord> found) {
        return found.filter(record -> record.attempt() != 0)
                .map(record -> Paths.of("attempts", record.attempt()))
                .orElseGet(() -> Paths.of("runs", run.id()) + "?task=" + Paths.encode(task) + "#tasks");
    }
}
