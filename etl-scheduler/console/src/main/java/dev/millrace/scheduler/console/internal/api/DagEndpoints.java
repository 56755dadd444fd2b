package dev.millrace.scheduler.console.internal.api;

import dev.millrace.data.Names;
import dev.millrace.scheduler.console.internal.operations.DagOperations;
import dev.millrace.scheduler.console.internal.web.Permission;
import dev.millrace.scheduler.console.internal.web.Refusal;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.history.DagRecord;
import dev.millrace.scheduler.store.history.RunRecord;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Reads and operates DAGs. */
record DagEndpoints(RunLog log, DagOperations operations, RunTypes types) {
    private static final Field<String> NAME =
            Field.text("name", "If the DAG has a run of this name, that is the answer, and none is made.");
    private static final Field<Map<String, Object>> PARAMS = Field.object("params", "Values for the DAG's parameters.");
    private static final Field<Instant> FROM =
            Field.time("from", "The earliest start of an interval.").required();
    private static final Field<Instant> TO =
            Field.time("to", "The latest start of an interval.").required();

    List<Endpoint<?>> all() {
        return List.of(
                Endpoint.of("listDags", "GET /dags", Permission.SEE_RUNS, "The DAGs, by id")
                        .answering(types.dags.listed("Dags"), input -> log.dags()),
                Endpoint.of("getDag", "GET /dags/{dag}", Permission.SEE_RUNS, "A DAG")
                        .answering(types.dags, this::dag),
                Endpoint.of("trigger", "POST /dags/{dag}/trigger", Permission.OPERATE, "Queues a run")
                        .taking(NAME, PARAMS)
                        .answering(types.runs, this::trigger),
                Endpoint.of("pause", "POST /dags/{dag}/pause", Permission.OPERATE, "Lets nothing of a DAG begin")
                        .answering(types.dags, this::pause),
                Endpoint.of("resume", "POST /dags/{dag}/resume", Permission.OPERATE, "Ends a pause")
                        .answering(types.dags, this::resume),
                Endpoint.of(
                                "backfill",
                                "POST /dags/{dag}/backfill",
                                Permission.OPERATE,
                                "Queues the missing runs of a span")
                        .taking(FROM, TO, PARAMS)
                        .answering(types.runs.listed("Runs"), this::backfill));
    }

    private DagRecord dag(Input input) {
        String id = input.variable("dag");
        return log.dag(id).orElseThrow(() -> Refusal.notFound("DAG " + Names.quote(id)));
    }

    private RunRecord trigger(Input input) {
        return operations.trigger(
                input.caller(),
                input.variable("dag"),
                input.find(NAME),
                input.find(PARAMS).orElse(Map.of()));
    }

    private DagRecord pause(Input input) {
        operations.pause(input.caller(), input.variable("dag"));
        return dag(input);
    }

    private DagRecord resume(Input input) {
        operations.resume(input.caller(), input.variable("dag"));
        return dag(input);
    }

    private List<RunRecord> backfill(Input input) {
        return operations.backfill(
                input.caller(),
                input.variable("dag"),
                input.get(FROM),
                input.get(TO),
                input.find(PARAMS).orElse(Map.of()));
    }
}
