package dev.millrace.scheduler.console.internal.api;

import dev.millrace.scheduler.console.internal.operations.DagOperations;
import dev.millrace.scheduler.console.internal.web.Permission;
import dev.millrace.scheduler.console.internal.web.Refusal;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.RunQuery;
import dev.millrace.scheduler.store.history.RunKind;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Reads and operates runs. */
record RunEndpoints(RunLog log, DagOperations operations, RunTypes types) {
    private static final Field<String> DAG = Field.text("dag", "The id of a DAG, or the name of a recorded pipeline.");
    private static final Field<List<RunState>> STATE = Field.someOf("state", "Any of these.", RunState.class);
    private static final Field<List<RunKind>> KIND = Field.someOf("kind", "Any of these.", RunKind.class);
    private static final Field<Instant> FROM = Field.time("from", "The earliest start of its interval.");
    private static final Field<Instant> TO = Field.time("to", "The latest start of its interval.");
    private static final Field<Long> PARENT = Field.whole("parent", "The run that triggered it.", 0, Long.MAX_VALUE);
    private static final Field<String> TASK = Field.text("task", "Only this task or group, and all after it.");
    private static final Field<Boolean> FAILED =
            Field.flag("failed", "Only the tasks that failed, and all after them.");
    private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("9999-12-31T00:00:00Z");

    List<Endpoint<?>> all() {
        return List.of(
                Endpoint.of("listRuns", "GET /runs", Permission.SEE_RUNS, "Runs, newest first")
                        .taking(DAG, STATE, KIND, FROM, TO, PARENT, Page.BEFORE, Page.LIMIT)
                        .answering(Page.type("RunPage", types.runs), this::runs),
                Endpoint.of("getRun", "GET /runs/{run}", Permission.SEE_RUNS, "A run")
                        .answering(types.runs, this::run),
                Endpoint.of("listTasks", "GET /runs/{run}/tasks", Permission.SEE_RUNS, "A run's tasks and their items")
                        .answering(
                                types.tasks.listed("Tasks"),
                                input -> log.tasks(run(input).id())),
                Endpoint.of("listAttempts", "GET /runs/{run}/attempts", Permission.SEE_RUNS, "A run's attempts")
                        .answering(
                                RunTypes.ATTEMPT.listed("Attempts"),
                                input -> log.attempts(run(input).id())),
                Endpoint.of("cancel", "POST /runs/{run}/cancel", Permission.OPERATE, "Ends a run")
                        .answering(types.runs, input -> operations.cancel(input.caller(), run(input))),
                Endpoint.of("clear", "POST /runs/{run}/clear", Permission.OPERATE, "Runs its tasks again")
                        .taking(TASK, FAILED)
                        .answering(types.runs, this::clear));
    }

    private Page<RunRecord> runs(Input input) {
        int limit = Page.limit(input);
        RunQuery query = RunQuery.all().limit(limit + 1);
        query = input.find(DAG).map(query::dag).orElse(query);
        query = input.find(STATE)
                .map(states -> states.toArray(RunState[]::new))
                .map(query::state)
                .orElse(query);
        query = input.find(KIND)
                .map(kinds -> kinds.toArray(RunKind[]::new))
                .map(query::kind)
                .orElse(query);
        query = input.find(PARENT).map(query::parent).orElse(query);
        query = input.find(Page.BEFORE).map(query::before).orElse(query);
        if (input.find(FROM).isPresent() || input.find(TO).isPresent()) {
            query = query.between(
                    input.find(FROM).orElse(EARLIEST), input.find(TO).orElse(LATEST));
        }
        return Page.of(log.runs(query), limit, RunRecord::id);
    }

    private RunRecord run(Input input) {
        long id = input.id("run");
        return log.run(id).orElseThrow(() -> Refusal.notFound("run " + id));
    }

    private RunRecord clear(Input input) {
        RunRecord run = run(input);
        Optional<String> task = input.find(TASK);
        if (!input.find(FAILED).orElse(false)) {
            return task.map(id -> operations.clear(input.caller(), run, id))
                    .orElseGet(() -> operations.clear(input.caller(), run));
        }
        if (task.isPresent()) {
            throw new Refusal(400, "Give the field \"task\" or \"failed\", not both.");
        }
        return operations.clearFailed(input.caller(), run);
    }
}
