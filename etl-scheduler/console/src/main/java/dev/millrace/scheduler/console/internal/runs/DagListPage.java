package dev.millrace.scheduler.console.internal.runs;

import dev.millrace.scheduler.Scheduler;
import dev.millrace.scheduler.console.internal.web.Request;
import dev.millrace.scheduler.console.internal.web.Response;
import dev.millrace.scheduler.console.internal.web.Route;
import dev.millrace.scheduler.console.internal.web.Views;
import dev.millrace.scheduler.store.history.DagRecord;
import dev.millrace.scheduler.store.history.RunKind;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What needs attention, and then the DAGs. */
record DagListPage(Scheduler scheduler, Views views) implements Route.Handler {
    private static final int LATEST_RUNS = 10;
    private static final int MOST_SHOWN = 10;

    record Row(DagRecord dag, List<RunRecord> runs, Display show) {}

    record Trouble(RunRecord run, List<Failure> failures, boolean operable, boolean paused, Display show) {}

    record BrokenFile(String path, List<String> errors) {}

    @Override
    public Response handle(Request request) {
        Map<String, DagRecord> dags = new LinkedHashMap<>();
        scheduler.log().dags().forEach(dag -> dags.put(dag.id(), dag));
        Map<String, List<RunRecord>> latest = scheduler.log().latestRuns(LATEST_RUNS);
        List<RunRecord> failed = latest.values().stream()
                .flatMap(runs ->
                        runs.stream().filter(run -> run.state().isFinished()).limit(1))
                .filter(run -> run.state() == RunState.FAILED)
                .sorted(Comparator.comparingLong(RunRecord::id).reversed())
                .toList();
        String sought = request.query("q").orElse("").strip();
        Slice<Row> rows = Slice.of(
                        dags.values().stream()
                                .filter(dag -> matches(dag, sought))
                                .toList(),
                        request,
                        "dags")
                .map(dag -> new Row(
                        dag,
                        RunWindow.oldestFirst(latest.getOrDefault(dag.id(), List.of())),
                        Display.of(scheduler, Optional.of(dag))));
        return views.page(
                request,
                "dags",
                Map.of(
                        "troubles",
                                failed.stream()
                                        .limit(MOST_SHOWN)
                                        .map(run -> trouble(run, dags))
                                        .toList(),
                        "moreTroubles", Math.max(0, failed.size() - MOST_SHOWN),
                        "files", Slice.of(brokenFiles(), request, "files"),
                        "dags", rows,
                        "q", sought,
                        "live", latest.values().stream().anyMatch(RunWindow::anyUnfinished)));
    }

    private static boolean matches(DagRecord dag, String sought) {
        return dag.id().toLowerCase(Locale.ROOT).contains(sought.toLowerCase(Locale.ROOT))
                || dag.outline().tags().contains(sought);
    }

    private Trouble trouble(RunRecord run, Map<String, DagRecord> dags) {
        Optional<DagRecord> dag =
                Optional.ofNullable(dags.get(run.dag())).filter(any -> run.kind() != RunKind.PIPELINE);
        return new Trouble(
                run,
                Failure.of(scheduler.log(), run),
                dag.isPresent(),
                dag.filter(DagRecord::paused).isPresent(),
                Display.of(scheduler, dag));
    }

    private List<BrokenFile> brokenFiles() {
        return new TreeMap<>(scheduler.fileErrors())
                .entrySet().stream()
                        .map(file -> new BrokenFile(
                                file.getKey().toString(),
                                file.getValue().stream()
                                        .limit(MOST_SHOWN)
                                        .map(scheduler.context()::redact)
                                        .toList()))
                        .toList();
    }
}
