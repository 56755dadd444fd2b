package dev.millrace.scheduler.store;

import dev.millrace.data.ModelException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * How much history {@link RunLog#prune} keeps of each DAG. A finished run goes once it is past any limit. Immutable.
 *
 * <pre>{@code
 * log.prune(Retention.ofAge(Duration.ofDays(90)).atMost(10_000));
 * log.prune(Retention.ofRuns(100).dag("heartbeat"));
 * }</pre>
 */
public final class Retention {
    private final Optional<Duration> age;
    private final OptionalLong runs;
    private final Optional<String> dag;
    private final Optional<Instant> now;

    private Retention(Optional<Duration> age, OptionalLong runs, Optional<String> dag, Optional<Instant> now) {
        this.age = age;
        this.runs = runs;
        this.dag = dag;
        this.now = now;
    }

    /** Keeps the runs that ended no longer ago than this. */
    public static Retention ofAge(Duration age) {
        if (age.isNegative()) {
            throw new ModelException("The age to which runs are kept cannot be negative, but is " + age + ".");
        }
        return new Retention(Optional.of(age), OptionalLong.empty(), Optional.empty(), Optional.empty());
    }

    /** Keeps the newest finished runs of each DAG, so many of them. */
    public static Retention ofRuns(int runs) {
        return new Retention(Optional.empty(), OptionalLong.empty(), Optional.empty(), Optional.empty()).atMost(runs);
    }

    /** Keeps no more than so many finished runs of each DAG, however young the others are. */
    public Retention atMost(int count) {
        if (count < 0) {
            throw new ModelException("The number of runs to keep cannot be negative, but is " + count + ".");
        }
        return new Retention(age, OptionalLong.of(count), dag, now);
    }

    /** Prunes one DAG only, or the runs that one pipeline recorded. */
    public Retention dag(String id) {
        return new Retention(age, runs, Optional.of(id), now);
    }

    /** Counts ages from this instant, in place of the system's clock. */
    public Retention asOf(Instant instant) {
        return new Retention(age, runs, dag, Optional.of(instant));
    }

    /** Runs that ended before it are too old. */
    Instant cutOff() {
        Instant from = now.orElseGet(Instant::now);
        return age.filter(kept -> kept.toSeconds() < from.getEpochSecond() - Instant.MIN.getEpochSecond())
                .map(from::minus)
                .orElse(Instant.MIN);
    }

    OptionalLong runs() {
        return runs;
    }

    Optional<String> onlyDag() {
        return dag;
    }
}
