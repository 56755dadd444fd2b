package dev.millrace.scheduler.internal.engine;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Has the engine take its steps. */
public interface Driver {
    /** Asks for a step, since the DAGs have changed. */
    void wake();

    /** Waits until a condition on the ends of runs holds, and says whether it does. */
    boolean await(BooleanSupplier condition, Duration timeout) throws InterruptedException;

    /** Whether it can still take steps. */
    boolean isAlive();

    /** Drains, and ends its threads. */
    void close();
}
