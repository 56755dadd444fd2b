package dev.millrace.scheduler.store.history;

import java.time.Instant;
import java.util.Optional;

/**
 * One try of a task.
 *
 * @param id unique in the log; templates see it as {@code AF_OP_INS_ID}
 * @param item as in {@link TaskRecord}
 * @param number from 1
 * @param owner the scheduler instance that began it
 */
public record AttemptRecord(
        long id,
        long run,
        String task,
        int item,
        int number,
        AttemptState state,
        String owner,
        Instant startedAt,
        Optional<Instant> endedAt,
        Optional<String> reason) {}
