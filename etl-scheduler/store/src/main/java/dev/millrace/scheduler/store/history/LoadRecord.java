package dev.millrace.scheduler.store.history;

import dev.millrace.run.RowCounts;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * One run of a pipeline within an attempt. Its counts cover only what was committed.
 *
 * @param failure why it failed, if it did
 * @param rows of the whole run
 * @param consumers the rows as each consumer saw them, by its name
 */
public record LoadRecord(
        String pipeline,
        Instant startedAt,
        Instant endedAt,
        Optional<String> failure,
        RowCounts rows,
        Map<String, RowCounts> consumers) {
    public LoadRecord {
        consumers = Collections.unmodifiableMap(new LinkedHashMap<>(consumers));
    }
}
