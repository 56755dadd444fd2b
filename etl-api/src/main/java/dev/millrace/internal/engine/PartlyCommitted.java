package dev.millrace.internal.engine;

import dev.millrace.data.MillraceException;

/** A store refused its commit after another had made its own. */
final class PartlyCommitted extends MillraceException {
    PartlyCommitted(RuntimeException refusal) {
        super(
                (refusal instanceof MillraceException ? refusal.getMessage() : refusal + ".")
                        + " The run's other targets had committed already.",
                refusal);
    }
}
