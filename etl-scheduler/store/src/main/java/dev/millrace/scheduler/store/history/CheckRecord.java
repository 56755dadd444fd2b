package dev.millrace.scheduler.store.history;

import java.util.Optional;

/**
 * What a quality rule found in an attempt. Its examples are among the attempt's {@linkplain ProblemRecord problems}.
 *
 * @param pipeline empty for a check of its own
 * @param severity {@code warn}, {@code reject} or {@code fail}
 * @param passed whether the violations are within its tolerance
 * @param rows how many were checked
 */
public record CheckRecord(
        Optional<String> pipeline,
        String rule,
        String entity,
        String severity,
        boolean passed,
        long rows,
        long violations) {}
