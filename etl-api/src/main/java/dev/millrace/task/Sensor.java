package dev.millrace.task;

import dev.millrace.data.Annotation;
import dev.millrace.data.Entity;
import dev.millrace.data.Settings;
import dev.millrace.data.ValueKind;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A task that waits for something, and holds no thread between its looks. Immutable.
 *
 * <pre>{@code
 * Sensor ready = Sensor.until("the export is ready", attempt -> exports.isReady())
 *         .pokeInterval(ofMinutes(5))
 *         .timeout(ofHours(2));
 * }</pre>
 *
 * <p>A look that throws is retried like any task. The time-out counts from the first look, and is not retried.
 */
public final class Sensor implements Task, Settings<Sensor> {
    public static final Annotation<Duration> POKE_INTERVAL = Annotation.of(
                    "pokeInterval", ValueKind.DURATION, "The wait between two looks")
            .orElse("PT1M");
    public static final Annotation<Duration> TIMEOUT = Annotation.of(
                    "timeout", ValueKind.DURATION, "How long after its first look the sensor gives up")
            .orElse("P7D");
    public static final Annotation<Boolean> SOFT_FAIL =
            Annotation.flag("softFail", "At the time-out, be skipped in place of failing");

    private static final List<Annotation<?>> ANNOTATIONS = List.of(POKE_INTERVAL, TIMEOUT, SOFT_FAIL);

    private final String awaited;
    private final Look look;
    private final Entity settings;

    /** Whether the wait is over. */
    @FunctionalInterface
    public interface Condition {
        boolean holds(Attempt attempt) throws Exception;
    }

    /** What was found, which becomes the task's value, or nothing yet. */
    @FunctionalInterface
    public interface Look {
        Optional<?> find(Attempt attempt) throws Exception;
    }

    private Sensor(String awaited, Look look, Entity settings) {
        this.awaited = awaited;
        this.look = look;
        this.settings = settings;
    }

    /**
     * Waits until a condition holds.
     *
     * @param awaited what follows "waiting until" in messages
     */
    public static Sensor until(String awaited, Condition condition) {
        return finding(awaited, attempt -> condition.holds(attempt) ? Optional.of(true) : Optional.empty());
    }

    /**
     * Waits until a look finds something.
     *
     * @param awaited what follows "waiting until" in messages
     */
    public static Sensor finding(String awaited, Look look) {
        return new Sensor(awaited, look, Entity.of("sensor"));
    }

    /** A type of sensor for DAG files. It also takes the three settings that all sensors have. */
    public static TaskType type(String help, List<Annotation<?>> annotations, Function<Entity, Sensor> factory) {
        return new TaskType(
                help,
                Stream.concat(annotations.stream(), ANNOTATIONS.stream()).toList(),
                given -> factory.apply(given).withThoseOf(given));
    }

    private Sensor withThoseOf(Entity given) {
        Sensor sensor = this;
        for (Annotation<?> annotation : ANNOTATIONS) {
            Object value = given.annotations().get(annotation.name());
            sensor = value == null ? sensor : sensor.with(annotation, value);
        }
        return sensor;
    }

    /** The wait between two looks; by default, a minute. */
    public Sensor pokeInterval(Duration interval) {
        return with(POKE_INTERVAL, interval.toString());
    }

    /** How long after its first look it gives up; by default, seven days. */
    public Sensor timeout(Duration timeout) {
        return with(TIMEOUT, timeout.toString());
    }

    /** At the time-out it is skipped, and does not fail. */
    public Sensor softFail() {
        return with(SOFT_FAIL, true);
    }

    @Override
    public Sensor with(Annotation<?> annotation, Object value) {
        return new Sensor(awaited, look, settings.with(annotation, value));
    }

    @Override
    public Outcome execute(Attempt attempt) throws Exception {
        Optional<?> found = look.find(attempt);
        if (found.isPresent()) {
            return Outcome.done(found.get());
        }
        Entity expanded = attempt.context().expand(settings);
        Duration timeout = expanded.get(TIMEOUT);
        Duration left = timeout.minus(Duration.between(
                attempt.firstStartedAt(), attempt.context().clock().instant()));
        if (left.compareTo(Duration.ZERO) > 0) {
            Duration interval = expanded.get(POKE_INTERVAL);
            return Outcome.notYet(interval.compareTo(left) < 0 ? interval : left);
        }
        String reason = "Gave up waiting until " + awaited + " after " + timeout + ".";
        return expanded.get(SOFT_FAIL) ? Outcome.skipped(reason) : Outcome.failed(reason);
    }

    @Override
    public String toString() {
        return "waiting until " + awaited;
    }
}
