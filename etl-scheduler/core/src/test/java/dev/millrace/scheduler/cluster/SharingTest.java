package dev.millrace.scheduler.cluster;

import static dev.millrace.extract.jdbc.testing.TestDatabase.Kind.POSTGRES;
import static dev.millrace.scheduler.cluster.Cluster.SHORT_LEASE;
import static dev.millrace.scheduler.cluster.Cluster.dagOf;
import static dev.millrace.scheduler.cluster.Waiting.PATIENCE;
import static dev.millrace.scheduler.cluster.Waiting.until;
import static dev.millrace.scheduler.store.history.AttemptState.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.extract.jdbc.testing.OnDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase;
import dev.millrace.scheduler.Scheduler;
import dev.millrace.scheduler.SchedulerBuilder;
import dev.millrace.scheduler.dag.Dag;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.history.AttemptRecord;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.scheduler.task.Sensors;
import dev.millrace.task.Attempt;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

class SharingTest {
    /** Tasks that must meet in threes, which takes more than one instance of two threads. */
    private static final class Threes implements Task {
        private final CyclicBarrier meeting = new CyclicBarrier(3);
        private final AtomicInteger now = new AtomicInteger();
        private final AtomicInteger most = new AtomicInteger();

        @Override
        public Outcome execute(Attempt attempt) throws Exception {
            most.accumulateAndGet(now.incrementAndGet(), Math::max);
            meeting.await(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            now.decrementAndGet();
            return Outcome.done();
        }
    }

    @OnDatabase(POSTGRES)
    void aPoolHoldsOverAllInstances(TestDatabase database) throws IOException {
        Threes task = new Threes();
        Dag.Builder dag = Dag.named("dag");
        for (int i = 0; i < 30; i++) {
            dag = dag.task("task" + i, task, settings -> settings.pool("narrow"));
        }
        try (Cluster cluster = new Cluster(database)) {
            Scheduler any = startThree(cluster, dag.build());
            RunRecord run = any.await(any.dag("dag").trigger(), PATIENCE);

            assertThat(cluster.attempts(run)).hasSize(30).containsOnly(SUCCESS);
            assertThat(task.most).hasValue(3);
            List<AttemptRecord> attempts = cluster.log().attempts(run.id());
            assertThat(mostAtOnce(attempts, AttemptRecord::startedAt, AttemptRecord::endedAt))
                    .isEqualTo(3);
        }
    }

    @OnDatabase(POSTGRES)
    void maxActiveRunsHoldsOverAllInstances(TestDatabase database) throws IOException {
        Dag dag = Dag.named("dag").maxActiveRuns(3).task("task", new Threes()).build();
        try (Cluster cluster = new Cluster(database)) {
            Scheduler any = startThree(cluster, dag);
            any.dag("dag").pause();
            List<RunRecord> queued = IntStream.range(0, 12)
                    .mapToObj(i -> any.dag("dag").trigger())
                    .toList();
            any.dag("dag").resume();
            List<RunRecord> runs =
                    queued.stream().map(run -> any.await(run, PATIENCE)).toList();

            assertThat(runs).allMatch(run -> run.state() == RunState.SUCCESS);
            assertThat(mostAtOnce(runs, run -> run.startedAt().orElseThrow(), RunRecord::endedAt))
                    .isEqualTo(3);
        }
    }

    @OnDatabase(POSTGRES)
    void aThousandSensorsWaitOnTwoThreads(TestDatabase database) throws IOException {
        Set<String> looked = ConcurrentHashMap.newKeySet();
        Task sensor = attempt -> !looked.add(attempt.taskId()) && looked.size() == 1000
                ? Outcome.done()
                : Outcome.notYet(Duration.ofSeconds(2));
        Dag.Builder dag = Dag.named("dag");
        for (int i = 0; i < 1000; i++) {
            dag = dag.task("sensor" + i, sensor);
        }
        try (Cluster cluster = new Cluster(database)) {
            Scheduler scheduler = cluster.start(dag.build(), settings -> settings.threads(2));
            RunRecord run = scheduler.await(scheduler.dag("dag").trigger(), PATIENCE);

            assertThat(cluster.attempts(run)).hasSize(1000).containsOnly(SUCCESS);
        }
    }

    @OnDatabase(POSTGRES)
    void anIdleSchedulerTakesNoTurns(TestDatabase database) throws IOException {
        AtomicInteger turns = new AtomicInteger();
        AtomicInteger renewals = new AtomicInteger();
        RunLog log = Tap.on(database, sql -> {
            turns.addAndGet(sql.contains("millrace_turn where id = 1 for update") ? 1 : 0);
            renewals.addAndGet(sql.contains("insert into millrace_lease") ? 1 : 0);
        });
        try (Cluster cluster = new Cluster(database)) {
            Scheduler scheduler = cluster.start(
                    log, dagOf(Sensors.delay(Duration.ofHours(1))), settings -> settings.lease(SHORT_LEASE));
            RunRecord run = scheduler.dag("dag").trigger();
            until(
                    "the sensor waits",
                    () -> cluster.log().tasks(run.id()).stream()
                            .anyMatch(task -> task.dueAt().isPresent()));
            assertThat(turns.getAndSet(0)).isPositive();
            renewals.set(0);
            until("a lease has passed", () -> renewals.get() >= 4);

            // News of its own last turns may still have been on its way.
            assertThat(turns.get()).isLessThanOrEqualTo(2);
        }
    }

    private static Scheduler startThree(Cluster cluster, Dag dag) {
        UnaryOperator<SchedulerBuilder> small = settings -> settings.threads(2).pool("narrow", 3);
        cluster.start(dag, small);
        cluster.start(dag, small);
        return cluster.start(dag, small);
    }

    private static <T> long mostAtOnce(List<T> all, Function<T, Instant> start, Function<T, Optional<Instant>> end) {
        return all.stream()
                .map(start)
                .mapToLong(at -> all.stream()
                        .filter(one -> !start.apply(one).isAfter(at)
                                && end.apply(one).orElseThrow().isAfter(at))
                        .count())
                .max()
                .orElseThrow();
    }
}
