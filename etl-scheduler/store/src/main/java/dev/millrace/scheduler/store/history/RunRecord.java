package dev.millrace.scheduler.store.history;

import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One run of a DAG.
 *
 * @param id unique in the log; templates see it as {@code AF_OP_ID}
 * @param name unique in the DAG; templates see it as {@code run_id}
 * @param params the values of all parameters, as a JSON object
 * @param parent the id of the run that triggered it
 * @param late whether it missed the DAG's deadline
 */
public record RunRecord(
        long id,
        String dag,
        String name,
        RunKind kind,
        RunState state,
        Instant intervalStart,
        Instant intervalEnd,
        String params,
        OptionalLong parent,
        Instant queuedAt,
        Optional<Instant> startedAt,
        Optional<Instant> endedAt,
        boolean late) {}
