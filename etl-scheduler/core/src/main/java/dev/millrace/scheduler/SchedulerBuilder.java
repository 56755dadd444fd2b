package dev.millrace.scheduler;

import dev.millrace.data.MillraceException;
import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.run.Context;
import dev.millrace.run.Pause;
import dev.millrace.scheduler.control.DagControl;
import dev.millrace.scheduler.control.SchedulerListener;
import dev.millrace.scheduler.dag.Dag;
import dev.millrace.scheduler.internal.engine.Catalog;
import dev.millrace.scheduler.internal.engine.Crank;
import dev.millrace.scheduler.internal.engine.Loop;
import dev.millrace.scheduler.internal.engine.MovedClock;
import dev.millrace.scheduler.internal.engine.Setup;
import dev.millrace.scheduler.internal.rules.Scope;
import dev.millrace.scheduler.store.Retention;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.RunQuery;
import dev.millrace.scheduler.store.SecretKeys;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.time.Schedule;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The settings of a {@link Scheduler} that is yet to start. Each method changes this builder and returns it. */
public final class SchedulerBuilder {
    private static final Duration FOR_EVER = Duration.ofDays(36_500);

    private final Supplier<RunLog> open;
    private final Consumer<RunLog> release;
    private final Map<String, Dag> dags = new LinkedHashMap<>();
    private final Map<String, Integer> pools = new LinkedHashMap<>();
    private final List<SchedulerListener> listeners = new ArrayList<>();
    private final List<Retention> retentions = new ArrayList<>();
    private Optional<Path> folder = Optional.empty();
    private Optional<SecretKeys> keys = Optional.empty();
    private Optional<Context> context = Optional.empty();
    private String name = "pid" + ProcessHandle.current().pid();
    private int threads = 16;
    private Duration lease = Duration.ofSeconds(30);
    private Duration drain = Duration.ofMinutes(5);

    SchedulerBuilder(Supplier<RunLog> open, Consumer<RunLog> release) {
        this.open = open;
        this.release = release;
    }

    public SchedulerBuilder add(Dag... more) {
        for (Dag dag : more) {
            require(
                    dags.putIfAbsent(dag.id(), dag) == null,
                    "DAGs with different ids, but two are " + Names.quote(dag.id()));
        }
        return this;
    }

    /**
     * Adds the DAG files of a folder. A scheduler that is {@linkplain #start started} follows their changes. A file that
     * is broken, needs an unknown {@linkplain #pool pool} or has the id of a DAG of the code harms no other: it is logged,
     * and listed in {@link Scheduler#fileErrors}.
     */
    public SchedulerBuilder folder(Path path) {
        require(folder.isEmpty(), "at most one folder of DAGs, which may have subfolders named *.dags");
        folder = Optional.of(path);
        return this;
    }

    /**
     * Deletes old runs at the start and then hourly, on a thread of its own; by default, all are kept. Of several
     * retentions, each applies. A manual scheduler prunes whenever it has advanced, and {@link #run} before its run.
     */
    public SchedulerBuilder retention(Retention retention) {
        retentions.add(retention);
        return this;
    }

    /** Gives its tasks the connections and variables that are stored in the run log, after those of its context. */
    public SchedulerBuilder secrets(SecretKeys secretKeys) {
        keys = Optional.of(secretKeys);
        return this;
    }

    /** The variables, connections, handlers and clock for its tasks; by default, {@link Context#create()}. */
    public SchedulerBuilder context(Context given) {
        context = Optional.of(given);
        return this;
    }

    /** What its name in the run log starts with, such as the machine's; by default, the process id. */
    public SchedulerBuilder named(String prefix) {
        name = prefix;
        return this;
    }

    /** How many attempts it runs at once; by default, 16. */
    public SchedulerBuilder threads(int most) {
        require(most >= 1, "at least 1 thread, not " + most);
        threads = most;
        return this;
    }

    /** How many attempts of the tasks in a pool may run at once, over all schedulers. Give each the same. */
    public SchedulerBuilder pool(String pool, int slots) {
        require(slots >= 1, "at least 1 slot in the pool " + Names.quote(pool) + ", not " + slots);
        pools.put(pool, slots);
        return this;
    }

    /**
     * How long it may be silent before others take its tasks; by default, 30 seconds. It interrupts them itself after
     * that time without its database.
     */
    public SchedulerBuilder lease(Duration time) {
        require(
                time.toSeconds() >= 1 && time.toDays() < 1,
                "a lease of at least a second and less than a day, not " + time);
        lease = time;
        return this;
    }

    /** How long {@link Scheduler#close} waits for running attempts; by default, five minutes. */
    public SchedulerBuilder drainFor(Duration time) {
        require(!time.isNegative(), "a time to drain that is not negative");
        drain = time;
        return this;
    }

    public SchedulerBuilder listener(SchedulerListener listener) {
        listeners.add(listener);
        return this;
    }

    private static void require(boolean holds, String what) {
        if (!holds) {
            throw new ModelException("A scheduler needs " + what + ".");
        }
    }

    /**
     * Starts it. Its thread keeps the JVM alive until it is closed.
     *
     * @throws MillraceException if the run log cannot be opened
     */
    public Scheduler start() {
        return opened(log -> {
            Setup setup = setup(log, context());
            Catalog catalog = catalog(setup);
            Upkeep upkeep = upkeep(setup, catalog);
            Loop loop = Loop.start(setup, catalog, Scope.everything());
            try {
                upkeep.files().watch(loop::wake);
            } catch (RuntimeException e) {
                loop.close();
                throw e;
            }
            upkeep.pruner().start();
            return new Scheduler(setup, catalog, loop, upkeep);
        });
    }

    /** Makes one for a test, whose clock starts at an instant. */
    public ManualScheduler manual(Instant now) {
        MovedClock clock = new MovedClock(now);
        Context timed = context()
                .withClock(clock)
                .with(
                        Pause.class,
                        Pause.NAME,
                        time -> clock.moveTo(clock.instant().plus(time)));
        return opened(log -> {
            Setup setup = setup(log, timed);
            Catalog catalog = catalog(setup);
            Upkeep upkeep = upkeep(setup, catalog);
            return new ManualScheduler(setup, catalog, new Crank(setup, catalog, clock), upkeep);
        });
    }

    /**
     * Runs one DAG once, to its end, with the runs that it triggers of the DAGs that were added, and nothing else. Neither
     * a pause nor its other runs hold it back. Interrupting this thread cancels it.
     */
    public RunRecord run(String dagId, Map<String, ?> params) {
        Context given = context();
        AtomicReference<RunRecord> made = new AtomicReference<>();
        try (Scheduler scheduler = opened(log -> {
            Setup setup = setup(log, given);
            Catalog catalog = catalog(setup);
            Upkeep upkeep = upkeep(setup, catalog);
            Schedule schedule = catalog.find(dagId)
                    .orElseThrow(() -> notGiven(dagId, upkeep))
                    .schedule();
            upkeep.pruner().prune();
            RunRecord run = DagControl.of(log, dagId)
                    .withClock(given.clock())
                    .withSchedule(schedule)
                    .trigger(params);
            made.set(run);
            return new Scheduler(setup, catalog, Loop.start(setup, catalog, Scope.ofRun(run.id())), upkeep);
        })) {
            return toItsEnd(scheduler, Objects.requireNonNull(made.get()));
        }
    }

    private static ModelException notGiven(String dagId, Upkeep upkeep) {
        StringBuilder text =
                new StringBuilder("A scheduler needs to be given the DAG " + Names.quote(dagId) + " to run it.");
        upkeep.files()
                .errors()
                .values()
                .forEach(errors -> errors.forEach(error -> text.append('\n').append(error)));
        return new ModelException(text.toString());
    }

    private RunRecord toItsEnd(Scheduler scheduler, RunRecord run) {
        RunRecord ended;
        try {
            ended = scheduler.await(run, FOR_EVER);
        } catch (MillraceException e) {
            if (!Thread.interrupted()) {
                throw e;
            }
            ended = cancel(scheduler, run);
            Thread.currentThread().interrupt();
            return ended;
        }
        childrenOf(scheduler, run).forEach(child -> toItsEnd(scheduler, child));
        return ended;
    }

    private RunRecord cancel(Scheduler scheduler, RunRecord run) {
        RunRecord cancelled = scheduler.dag(run.dag()).cancel(run.name());
        childrenOf(scheduler, run).forEach(child -> cancel(scheduler, child));
        return cancelled;
    }

    private List<RunRecord> childrenOf(Scheduler scheduler, RunRecord run) {
        return scheduler.log().runs(RunQuery.all().parent(run.id()).limit(Integer.MAX_VALUE)).stream()
                .filter(child -> scheduler.has(child.dag()))
                .toList();
    }

    private Context context() {
        return context.orElseGet(Context::create);
    }

    private Setup setup(RunLog log, Context given) {
        String instance = name + "-" + Long.toString(ThreadLocalRandom.current().nextLong(1L << 47, 1L << 48), 16);
        Context withLog = keys.map(found -> given.withSecretSource("run log", log.secrets(found)))
                .orElse(given)
                .with(RunLog.class, "log", log);
        return new Setup(instance, log, withLog, threads, Map.copyOf(pools), lease, drain, List.copyOf(listeners));
    }

    private Catalog catalog(Setup setup) {
        Catalog catalog = new Catalog(setup);
        catalog.add(dags.values());
        return catalog;
    }

    private Upkeep upkeep(Setup setup, Catalog catalog) {
        return new Upkeep(
                new FileDags(folder, setup.context(), catalog),
                new Pruner(setup.log(), setup.context(), retentions),
                () -> release.accept(setup.log()));
    }

    private <T> T opened(Function<RunLog, T> start) {
        RunLog log = open.get();
        try {
            return start.apply(log);
        } catch (RuntimeException e) {
            release.accept(log);
            throw e;
        }
    }
}
