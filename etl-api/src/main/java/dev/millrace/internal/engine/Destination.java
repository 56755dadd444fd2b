package dev.millrace.internal.engine;

import dev.millrace.spi.Step;
import dev.millrace.spi.Wanted;
import java.util.Optional;
import java.util.stream.Stream;

/** What follows a flow's last step in one run. */
sealed interface Destination permits Consumers, UnionInput {
    /** The consumers that the rows reach in the end. */
    Consumers end();

    /** The steps that the rows pass on their way there. */
    Stream<Step> steps();

    Wanted wanted();

    boolean spansRun();

    /** The flow's name in the ledger. */
    String nameOf(BoundFlow flow);

    /** The consumers that take the flow's rows as they are, if there are any. */
    Optional<Consumers> own();
}
