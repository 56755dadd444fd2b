package dev.millrace.scheduler.console.internal.runs;

import dev.millrace.run.Count;
import dev.millrace.run.RowCounts;
import dev.millrace.scheduler.Scheduler;
import dev.millrace.scheduler.console.internal.web.Refusal;
import dev.millrace.scheduler.console.internal.web.Request;
import dev.millrace.scheduler.console.internal.web.Response;
import dev.millrace.scheduler.console.internal.web.Route;
import dev.millrace.scheduler.console.internal.web.Views;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.history.AttemptRecord;
import dev.millrace.scheduler.store.history.AttemptState;
import dev.millrace.scheduler.store.history.DagRecord;
import dev.millrace.scheduler.store.history.LoadRecord;
import dev.millrace.scheduler.store.history.LogLine;
import dev.millrace.scheduler.store.history.RunRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One attempt: why it failed, what it loaded and rejected, and its log. */
record AttemptPage(Scheduler scheduler, Views views) implements Route.Handler {
    private static final int NEIGHBOURS = 10;

    record Counts(String pipeline, String consumer, List<Long> values) {}

    @Override
    public Response handle(Request request) {
        RunLog log = scheduler.log();
        AttemptRecord attempt = Named.attempt(log, request);
        RunRecord run = log.run(attempt.run()).orElseThrow(() -> Refusal.notFound("run " + attempt.run()));
        Optional<DagRecord> dag = Named.dagOf(log, run);
        List<LoadRecord> loads = log.loads(attempt.id());
        List<Count> columns = Stream.of(Count.values())
                .filter(count -> count == Count.READ || loads.stream().anyMatch(load -> has(load, count)))
                .toList();

        Map<String, Object> model = new HashMap<>();
        model.put("attempt", attempt);
        model.put("run", run);
        model.put("show", Display.of(scheduler, dag));
        model.put(
                "operable",
                dag.stream()
                        .flatMap(found -> found.outline().tasks().stream())
                        .anyMatch(node -> node.id().equals(attempt.task())));
        model.put(
                "attempts",
                log.attempts(run.id(), attempt.task(), attempt.item()).stream()
                        .filter(other -> Math.abs(other.number() - attempt.number()) <= NEIGHBOURS)
                        .toList());
        model.put("columns", columns);
        model.put("counts", Slice.of(counts(loads, columns), request, "counts"));
        model.put("problems", Slice.of(log.problems(attempt.id()), request, "problems"));
        model.put("documents", Slice.of(log.documents(attempt.id()), request, "documents"));
        model.put("checks", Slice.of(log.checks(attempt.id()), request, "checks"));
        model.put("log", LogWindow.of(log, attempt.id(), request));
        model.put("live", attempt.state() == AttemptState.RUNNING);
        return views.page(request, "attempt", model);
    }

    /** The end of the log, as far as it is after a position, for the script. */
    Response newLines(Request request) {
        RunLog log = scheduler.log();
        AttemptRecord attempt = Named.attempt(log, request);
        Display show = Display.of(scheduler, log.run(attempt.run()).flatMap(run -> Named.dagOf(log, run)));
        List<LogLine> lines =
                log.lines(attempt.id(), request.queryNumber("after").orElse(0L), LogWindow.LINES);
        return Response.json(Map.of(
                "running", attempt.state() == AttemptState.RUNNING,
                "more", lines.size() == LogWindow.LINES,
                "lines",
                        lines.stream()
                                .map(line -> Map.of(
                                        "position", line.position(),
                                        "time", show.time(line.at()),
                                        "level", show.word(line.level()),
                                        "text", line.text()))
                                .toList()));
    }

    private static boolean has(LoadRecord load, Count count) {
        return load.rows().of(count) > 0 || load.consumers().values().stream().anyMatch(rows -> rows.of(count) > 0);
    }

    private static List<Counts> counts(List<LoadRecord> loads, List<Count> columns) {
        List<Counts> rows = new ArrayList<>();
        for (LoadRecord load : loads) {
            Map<String, RowCounts> consumers = load.consumers().isEmpty() ? Map.of("–", load.rows()) : load.consumers();
            consumers.forEach((name, counts) -> rows.add(new Counts(
                    load.pipeline(), name, columns.stream().map(counts::of).toList())));
        }
        return rows;
    }
}
