package dev.millrace.scheduler;

import dev.millrace.data.ModelException;
import dev.millrace.run.Pause;
import dev.millrace.scheduler.internal.engine.Catalog;
import dev.millrace.scheduler.internal.engine.Crank;
import dev.millrace.scheduler.internal.engine.Setup;
import java.time.Duration;
import java.time.Instant;

/**
 * A scheduler for tests, with no threads and a clock of its own. Time passes only when it is told to, and tasks run on
 * the calling thread, under the same rules.
 *
 * <pre>{@code
 * try (ManualScheduler scheduler = Scheduler.inMemory().add(dag).manual(Instant.parse("2026-01-01T00:00:00Z"))) {
 *     scheduler.advance(Duration.ofDays(31));
 *     assertThat(scheduler.log().runs(RunQuery.all())).hasSize(22);
 * }
 * }</pre>
 *
 * <p>{@link #await} moves the clock too. A task takes no time, unless it waits through its context's {@link Pause}.
 */
public final class ManualScheduler extends Scheduler {
    private final Crank crank;
    private final Pruner pruner;

    ManualScheduler(Setup setup, Catalog catalog, Crank crank, Upkeep upkeep) {
        super(setup, catalog, crank, upkeep);
        this.pruner = upkeep.pruner();
        this.crank = crank;
    }

    public Instant now() {
        return context().clock().instant();
    }

    /** Does all that is due now. */
    public void runDue() {
        advance(Duration.ZERO);
    }

    /** Lets time pass, and does each thing at the moment when it is due. */
    public void advance(Duration time) {
        if (time.isNegative()) {
            throw new ModelException("Time cannot go back from " + now() + " to " + now().plus(time) + ".");
        }
        crank.await(() -> false, time);
        pruner.prune();
    }

    public void advanceTo(Instant time) {
        advance(Duration.between(now(), time));
    }
}
