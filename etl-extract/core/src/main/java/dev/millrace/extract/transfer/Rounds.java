package dev.millrace.extract.transfer;

import dev.millrace.data.Entity;
import dev.millrace.data.MillraceException;
import dev.millrace.data.ModelException;
import dev.millrace.extract.DocumentAnnotations;
import dev.millrace.run.Context;
import dev.millrace.run.Pause;
import dev.millrace.spi.Run;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.function.Supplier;

/** The attempts of one run, and the time between them. */
final class Rounds {
    private static final String NOW = "now";

    private final Plan plan;
    private final Context context;
    private final Log log;

    Rounds(Plan plan, Context context) {
        this(plan, context, new Log(context));
    }

    Rounds(Plan plan, Context context, Log log) {
        this.plan = plan;
        this.context = context;
        this.log = log;
    }

    Entity settings() {
        return plan.resolved(dated()).entity();
    }

    TransferResult attempt() {
        look();
        return log.result();
    }

    /** One attempt. Answers what was sought, if nothing is there. */
    Optional<String> look() {
        return reporting(this::once);
    }

    TransferResult run() {
        return reporting(() -> {
            Entity entity = settings();
            Optional<String> absent = entity.get(TransferAnnotations.RUN) == Timing.ONCE ? once() : rounds(entity);
            complaint(entity, absent).ifPresent(words -> {
                throw new MillraceException(words);
            });
            return log.result();
        });
    }

    /** Why the transfer has failed, if it ends now. */
    Optional<String> complaint(Entity entity, Optional<String> absent) {
        Timing timing = entity.get(TransferAnnotations.RUN);
        if (log.tookAny() || timing == Timing.REPEAT || entity.get(DocumentAnnotations.IGNORE_ABSENT_FILES)) {
            return Optional.empty();
        }
        String advice = ". Set ignoreAbsentFiles if that is to be expected.";
        if (timing == Timing.WAIT) {
            return Optional.of(
                    "No file " + absent.map(sought -> "came to " + sought).orElse("became ready")
                            + " within the timeout, " + entity.get(TransferAnnotations.TIMEOUT) + advice);
        }
        return absent.map(sought -> "No file found at " + sought + advice);
    }

    private Optional<String> rounds(Entity entity) {
        boolean repeats = entity.get(TransferAnnotations.RUN) == Timing.REPEAT;
        Duration interval = entity.get(TransferAnnotations.INTERVAL);
        Duration timeout = entity.get(TransferAnnotations.TIMEOUT);
        Instant start = context.clock().instant();
        Duration paused = Duration.ZERO;
        while (true) {
            Optional<String> absent = once();
            // The pauses count too, so that a clock which stands still, or is set back, cannot make it endless.
            Duration elapsed = Duration.between(start, context.clock().instant());
            Duration left = timeout.minus(elapsed.compareTo(paused) > 0 ? elapsed : paused);
            if ((log.tookAny() && !repeats) || left.isNegative() || left.isZero()) {
                return absent;
            }
            Duration next = interval.compareTo(left) < 0 ? interval : left;
            try {
                Pause.of(context).waitFor(next);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new MillraceException("The transfer was cancelled.", e);
            }
            paused = paused.plus(next);
        }
    }

    /** Answers what was sought, if nothing is there. Each attempt connects anew, since servers drop idle clients. */
    private Optional<String> once() {
        Context dated = dated();
        try (Run run = Run.start("transfer", dated);
                Attempt attempt = new Attempt(plan.resolved(dated), run, log)) {
            return attempt.make();
        }
    }

    private Context dated() {
        return context.variables().containsKey(NOW)
                ? context
                : context.withVariable(NOW, ZonedDateTime.now(context.clock()));
    }

    private <T> T reporting(Supplier<T> work) {
        try {
            return work.get();
        } catch (MillraceException e) {
            throw (MillraceException) context.redact(
                    e instanceof ModelException && !log.tookAny() ? e : new TransferFailedException(log.result(), e));
        }
    }
}
