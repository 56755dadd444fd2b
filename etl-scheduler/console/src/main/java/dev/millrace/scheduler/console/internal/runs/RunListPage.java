package dev.millrace.scheduler.console.internal.runs;

import dev.millrace.data.Names;
import dev.millrace.scheduler.Scheduler;
import dev.millrace.scheduler.console.internal.web.Refusal;
import dev.millrace.scheduler.console.internal.web.Request;
import dev.millrace.scheduler.console.internal.web.Response;
import dev.millrace.scheduler.console.internal.web.Route;
import dev.millrace.scheduler.console.internal.web.Views;
import dev.millrace.scheduler.store.RunQuery;
import dev.millrace.scheduler.store.history.DagRecord;
import dev.millrace.scheduler.store.history.DocumentRecord;
import dev.millrace.scheduler.store.history.RunKind;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All runs, or the loads of a document. */
record RunListPage(Scheduler scheduler, Views views) implements Route.Handler {
    private static final int MOST_LOADS = 1000;

    record Row(RunRecord run, boolean ofDag, Display show) {}

    @Override
    public Response handle(Request request) {
        return request.query("document")
                .map(name -> loads(request, name.strip()))
                .orElseGet(() -> runs(request));
    }

    private Response runs(Request request) {
        RunQuery all = RunQuery.all();
        RunQuery ofDag = request.query("dag").map(String::strip).map(all::dag).orElse(all);
        RunQuery inState =
                choice(request, "state", RunState.values()).map(ofDag::state).orElse(ofDag);
        RunQuery query =
                choice(request, "kind", RunKind.values()).map(inState::kind).orElse(inState);
        RunWindow window = RunWindow.of(scheduler.log(), query, request, Slice.ROWS);
        Map<String, DagRecord> dags =
                scheduler.log().dags().stream().collect(Collectors.toMap(DagRecord::id, Function.identity()));
        List<Row> rows = new ArrayList<>();
        for (RunRecord run : window.runs()) {
            Optional<DagRecord> dag =
                    Optional.ofNullable(dags.get(run.dag())).filter(any -> run.kind() != RunKind.PIPELINE);
            rows.add(new Row(run, dag.isPresent(), Display.of(scheduler, dag)));
        }
        return views.page(
                request,
                "runs",
                Map.of(
                        "rows", rows,
                        "window", window,
                        "dag", request.query("dag").orElse(""),
                        "state", request.query("state").orElse(""),
                        "kind", request.query("kind").orElse(""),
                        "states", words(RunState.values()),
                        "kinds", words(RunKind.values()),
                        "live", RunWindow.anyUnfinished(window.runs())));
    }

    private Response loads(Request request, String document) {
        List<DocumentRecord> found = scheduler.log().loadsOf(document, MOST_LOADS);
        return views.page(
                request,
                "loads",
                Map.of(
                        "document",
                        document,
                        "loads",
                        Slice.of(found, request, "loads"),
                        "cut",
                        found.size() == MOST_LOADS,
                        "show",
                        Display.of(scheduler, Optional.empty())));
    }

    private static <T> Optional<T> choice(Request request, String name, T[] choices) {
        return request.query(name)
                .map(word -> Stream.of(choices)
                        .filter(choice -> word.equals(String.valueOf(choice)))
                        .findFirst()
                        .orElseThrow(() -> new Refusal(
                                400, "The parameter " + name + " must be one of " + Names.list(words(choices)) + ".")));
    }

    private static List<String> words(Object[] choices) {
        return Stream.of(choices).map(String::valueOf).toList();
    }
}
