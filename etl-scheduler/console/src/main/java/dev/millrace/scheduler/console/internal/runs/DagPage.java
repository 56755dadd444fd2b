package dev.millrace.scheduler.console.internal.runs;

import dev.millrace.scheduler.Scheduler;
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

/** One DAG: its runs by task, how long they took, its graph, and the forms that start runs. */
record DagPage(Scheduler scheduler, Views views) implements Route.Handler {
    private static final int RUNS = 25;

    record Cell(RunRecord run, TaskState state, String link) {}

    record Row(String task, String link, List<Cell> cells) {}

    @Override
    public Response handle(Request request) {
        RunLog log = scheduler.log();
        DagRecord dag = Named.dag(log, request);
        Display show = Display.of(scheduler, Optional.of(dag));
        RunQuery query = RunQuery.all().dag(dag.id());
        RunWindow window = RunWindow.of(log, query, request, RUNS);
        List<RunRecord> runs = RunWindow.oldestFirst(window.runs());
        Optional<String> task = request.query("task");
        RunQuery shown =
                request.queryNumber("before").map(query::before).orElse(query).limit(RUNS);

        Map<String, Object> model = new HashMap<>();
        model.put("dag", dag);
        model.put("show", show);
        model.put("window", window);
        model.put("runs", runs);
        model.put("grid", grid(request, dag, runs));
        model.put("task", task.orElse(""));
        model.put(
                "chart",
                task.map(id -> DurationChart.ofTask(log.durations(shown, id), show))
                        .orElseGet(() -> DurationChart.ofRuns(runs, show)));
        model.put("graph", Diagram.of(dag.outline(), task, Map.of(), id -> durationsOf(request, id)));
        model.put("params", Parameter.of(dag.outline().params(), scheduler.context()::redact));
        model.put("queued", request.queryNumber("queued").orElse(-1L));
        model.put("live", RunWindow.anyUnfinished(runs));
        return views.page(request, "dag", model);
    }

    private Slice<Row> grid(Request request, DagRecord dag, List<RunRecord> runs) {
        Slice<String> tasks = Slice.of(dag.outline().tasks(), request, "tasks").map(DagOutline.Node::id);
        Map<Long, List<TaskRecord>> records =
                scheduler.log().tasks(runs.stream().map(RunRecord::id).toList(), tasks.rows());
        return tasks.map(task -> new Row(
                task,
                durationsOf(request, task),
                runs.stream()
                        .map(run -> cell(run, task, records.getOrDefault(run.id(), List.of())))
                        .toList()));
    }

    private static Cell cell(RunRecord run, String task, List<TaskRecord> records) {
        Optional<TaskRecord> found =
                records.stream().filter(each -> each.task().equals(task)).findFirst();
        return new Cell(run, found.map(TaskRecord::state).orElse(TaskState.NONE), RunPage.linkTo(run, task, found));
    }

    private static String durationsOf(Request request, String task) {
        return Links.with(request, "task", task) + "#durations";
    }
}
