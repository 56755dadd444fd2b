package dev.millrace.scheduler.store.history;

import dev.millrace.run.PartResult;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What became of a file, an archive, a message or another part. One that was loaded has a record for each consumer
 * that it fed.
 *
 * @param attempt the id of the attempt that met it
 * @param reason why it was not loaded
 * @param consumer the table or other target
 * @param rows how many of its rows that consumer wrote, where that is known
 */
public record DocumentRecord(
        long attempt,
        String pipeline,
        String name,
        Instant at,
        PartResult.Status status,
        Optional<String> reason,
        Optional<String> consumer,
        OptionalLong rows) {}
