package dev.millrace.scheduler.console.internal.runs;

import dev.millrace.data.Names;
import dev.millrace.scheduler.console.internal.operations.DagOperations;
import dev.millrace.scheduler.console.internal.web.Paths;
import dev.millrace.scheduler.console.internal.web.Refusal;
import dev.millrace.scheduler.console.internal.web.Request;
import dev.millrace.scheduler.console.internal.web.Response;
import dev.millrace.scheduler.store.history.DagRecord;
import dev.millrace.scheduler.store.history.RunKind;
import dev.millrace.scheduler.store.history.RunRecord;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Carries out what the pages' forms ask, and sends the browser to the result. */
record Buttons(DagOperations operations) {
    Response trigger(Request request) {
        DagRecord dag = dag(request);
        Optional<String> name = Optional.of(request.field("name").strip()).filter(given -> !given.isEmpty());
        if (name.flatMap(given -> operations.scheduler().log().run(dag.id(), given))
                .isPresent()) {
            throw new Refusal(
                    409,
                    "There is a run " + Names.quote(name.orElseThrow())
                            + " already, so nothing was queued. Choose another name, or rerun that one.");
        }
        return to(operations.trigger(request.caller(), dag.id(), name, params(request, dag)));
    }

    Response backfill(Request request) {
        DagRecord dag = dag(request);
        ZoneId zone = dag.outline().zone();
        List<RunRecord> runs = operations.backfill(
                request.caller(),
                dag.id(),
                time(request, "from", zone),
                time(request, "to", zone),
                params(request, dag));
        return Response.seeOther(Paths.of("dags", dag.id()) + "?queued=" + runs.size());
    }

    Response pause(Request request) {
        operations.pause(request.caller(), request.variable("dag"));
        return back(request);
    }

    Response resume(Request request) {
        operations.resume(request.caller(), request.variable("dag"));
        return back(request);
    }

    Response cancel(Request request) {
        return to(operations.cancel(request.caller(), run(request)));
    }

    Response clear(Request request) {
        RunRecord run = run(request);
        return to(
                switch (request.field("scope")) {
                    case "all" -> operations.clear(request.caller(), run);
                    case "failed" -> operations.clearFailed(request.caller(), run);
                    case "task" -> operations.clear(request.caller(), run, request.field("task"));
                    default -> throw new Refusal(400, "The field scope must be all, failed or task.");
                });
    }

    private DagRecord dag(Request request) {
        return Named.dag(operations.scheduler().log(), request);
    }

    private RunRecord run(Request request) {
        RunRecord run = Named.run(operations.scheduler().log(), request);
        if (run.kind() == RunKind.PIPELINE) {
            throw new Refusal(400, "This pipeline ran outside any DAG, so only its application can run or stop it.");
        }
        return run;
    }

    /** Only those that were edited: a field shows a default without its secrets and its line breaks. */
    private Map<String, String> params(Request request, DagRecord dag) {
        Map<String, String> edited = new LinkedHashMap<>();
        Map<String, List<String>> form = request.form();
        for (Parameter param :
                Parameter.of(dag.outline().params(), operations.scheduler().context()::redact)) {
            form.getOrDefault("param." + param.name(), List.of()).stream()
                    .filter(value -> !value.equals(param.value().replaceAll("[\r\n]", "")))
                    .forEach(value -> edited.put(param.name(), value));
        }
        return edited;
    }

    private static Instant time(Request request, String field, ZoneId zone) {
        String text = request.field(field);
        try {
            return LocalDateTime.parse(text).atZone(zone).toInstant();
        } catch (DateTimeParseException e) {
            throw new Refusal(
                    400,
                    "The field " + field + " takes a time such as 2026-03-01T06:00, not " + Names.quote(text) + ".");
        }
    }

    private static Response to(RunRecord run) {
        return Response.seeOther(Paths.of("runs", run.id()));
    }

    private static Response back(Request request) {
        return Response.seeOther(
                request.field("back").equals("list") ? "/dags" : Paths.of("dags", request.variable("dag")));
    }
}
