package dev.millrace.scheduler.metrics;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.scheduler.ManualScheduler;
import dev.millrace.scheduler.Scheduler;
import dev.millrace.scheduler.control.SchedulerListener;
import dev.millrace.scheduler.dag.Dag;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.task.Task;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class SchedulerMetricsTest {
    private final SimpleMeterRegistry registry = new SimpleMeterRegistry();

    @Test
    void countsAndTimesRunsAttemptsAndMissedDeadlines() {
        Task flaky = Task.of(attempt -> {
            if (attempt.tryNumber() == 1) {
                throw new IllegalStateException("boom");
            }
        });
        Dag dag = Dag.named("sales")
                .deadline(ofMinutes(1))
                .task("load", flaky, task -> task.retries(1))
                .build();
        try (ManualScheduler scheduler = Scheduler.inMemory()
                .listener(SchedulerMetrics.in(registry, "site", "north"))
                .add(dag)
                .manual(Instant.EPOCH)) {
            scheduler.await(scheduler.dag("sales").trigger(), ofMinutes(60));
            scheduler.advance(ofMinutes(60));
        }

        var runs = registry.get("millrace.runs")
                .tags("site", "north", "dag", "sales", "state", "success")
                .timer();
        assertThat(runs.count()).isOne();
        assertThat(runs.totalTime(TimeUnit.MINUTES)).isEqualTo(5);
        for (String state : List.of("failed", "success")) {
            assertThat(registry.get("millrace.attempts")
                            .tags("task", "load", "state", state)
                            .timer()
                            .count())
                    .isOne();
        }
        assertThat(registry.get("millrace.deadlines.missed")
                        .tags("task", "")
                        .counter()
                        .count())
                .isOne();
    }

    @Test
    void theGaugeFollowsTheRunningAttempts() throws InterruptedException {
        CountDownLatch shown = new CountDownLatch(1);
        CountDownLatch release = new CountDownLatch(1);
        SchedulerListener watcher = new SchedulerListener() {
            @Override
            public void running(int attempts) {
                if (registry.get("millrace.running").gauge().value() == 1) {
                    shown.countDown();
                }
            }
        };
        Dag dag = Dag.named("d").task("a", Task.of(attempt -> release.await())).build();
        try (Scheduler scheduler = Scheduler.inMemory()
                .listener(SchedulerMetrics.in(registry))
                .listener(watcher)
                .add(dag)
                .start()) {
            RunRecord run = scheduler.dag("d").trigger();
            boolean wasShown = shown.await(1, TimeUnit.MINUTES);
            release.countDown();
            assertThat(wasShown).isTrue();
            scheduler.await(run, ofMinutes(1));
        }
        assertThat(registry.get("millrace.running").gauge().value()).isZero();
    }
}
