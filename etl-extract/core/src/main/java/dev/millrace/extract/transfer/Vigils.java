package dev.millrace.extract.transfer;

import dev.millrace.data.Entity;
import dev.millrace.data.ModelException;
import dev.millrace.run.Context;
import dev.millrace.task.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A transfer as a task. Between two looks it holds no thread, but a repeating one remembers what it has sent. */
final class Vigils {
    /** How long after its time-out the memory of a task that never came back is kept. */
    private static final Duration GRACE = Duration.ofDays(1);

    private record Vigil(Log log, Instant end) {}

    private final Plan plan;
    private final Map<List<Object>, Vigil> repeating = new ConcurrentHashMap<>();

    Vigils(Plan plan) {
        this.plan = plan;
    }

    Outcome look(dev.millrace.task.Attempt attempt) {
        try {
            return lookOnce(attempt);
        } catch (ModelException e) {
            return Outcome.failed(attempt.context().redact(String.valueOf(e.getMessage())));
        }
    }

    private Outcome lookOnce(dev.millrace.task.Attempt attempt) {
        Context context = attempt.context();
        List<Object> key = List.of(
                attempt.dagId(),
                attempt.runId(),
                attempt.taskId(),
                attempt.item().isPresent() ? List.of(attempt.item(), context.variable("item_index")) : List.of(),
                attempt.firstStartedAt());
        repeating
                .values()
                .removeIf(old -> old.end().plus(GRACE).isBefore(context.clock().instant()));
        Vigil earlier = repeating.get(key);
        Log log = earlier == null ? new Log(context) : earlier.log().continuedIn(context);
        Rounds rounds = new Rounds(plan, context, log);
        Entity settings = rounds.settings();
        Timing timing = settings.get(TransferAnnotations.RUN);
        if (timing == Timing.ONCE) {
            return Outcome.done(value(rounds.run()));
        }
        Instant end = attempt.firstStartedAt().plus(settings.get(TransferAnnotations.TIMEOUT));
        if (timing == Timing.REPEAT) {
            repeating.put(key, new Vigil(log, end));
        }
        Optional<String> absent = rounds.look();
        Duration left = Duration.between(context.clock().instant(), end);
        if ((timing == Timing.REPEAT || !log.tookAny()) && left.compareTo(Duration.ZERO) > 0) {
            Duration interval = settings.get(TransferAnnotations.INTERVAL);
            return Outcome.notYet(interval.compareTo(left) < 0 ? interval : left);
        }
        repeating.remove(key);
        return rounds.complaint(settings, absent)
                .map(context::redact)
                .map(Outcome::failed)
                .orElseGet(() -> Outcome.done(value(log.result())));
    }

    private static Map<String, Object> value(TransferResult result) {
        Map<String, Object> value = new LinkedHashMap<>();
        value.put(
                "files",
                result.deliveries().stream()
                        .filter(delivery -> delivery.outcome() != TransferResult.Outcome.SKIPPED)
                        .map(TransferResult.Delivery::target)
                        .distinct()
                        .toList());
        value.put("released", (long) result.released().size());
        return value;
    }
}
