package dev.millrace.scheduler.metrics;

import dev.millrace.scheduler.control.SchedulerListener;
import dev.millrace.scheduler.store.history.AttemptState;
import dev.millrace.scheduler.store.history.RunRecord;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Records what one scheduler does in a Micrometer registry. It needs {@code io.micrometer:micrometer-core}.
 *
 * <pre>{@code
 * Scheduler.on(dataSource).listener(SchedulerMetrics.in(registry)).add(dag).start()
 * }</pre>
 */
public final class SchedulerMetrics implements SchedulerListener {
    private final MeterRegistry registry;
    private final Tags tags;
    private final AtomicInteger running = new AtomicInteger();

    private SchedulerMetrics(MeterRegistry registry, Tags tags) {
        this.registry = registry;
        this.tags = tags;
        Gauge.builder("millrace.running", running, AtomicInteger::get)
                .description("The attempts that this scheduler is running")
                .tags(tags)
                .strongReference(true)
                .register(registry);
    }

    /**
     * For one scheduler.
     *
     * @param tags keys and values for every meter. Schedulers that share a registry need different ones, or it shows only
     *     the first one's gauge.
     */
    public static SchedulerMetrics in(MeterRegistry registry, String... tags) {
        return new SchedulerMetrics(registry, Tags.of(tags));
    }

    @Override
    public void attemptEnded(RunRecord run, String task, AttemptState state, Duration took) {
        registry.timer("millrace.attempts", tags.and("dag", run.dag(), "task", task, "state", state.toString()))
                .record(took);
    }

    @Override
    public void runEnded(RunRecord run) {
        Duration took = run.startedAt()
                .flatMap(start -> run.endedAt().map(end -> Duration.between(start, end)))
                // Micrometer would drop a negative one, which the clocks of two instances can give.
                .filter(time -> !time.isNegative())
                .orElse(Duration.ZERO);
        registry.timer(
                        "millrace.runs",
                        tags.and("dag", run.dag(), "state", run.state().toString()))
                .record(took);
    }

    @Override
    public void deadlineMissed(RunRecord run, Optional<String> task) {
        registry.counter("millrace.deadlines.missed", tags.and("dag", run.dag(), "task", task.orElse("")))
                .increment();
    }

    @Override
    public void running(int attempts) {
        running.set(attempts);
    }
}
