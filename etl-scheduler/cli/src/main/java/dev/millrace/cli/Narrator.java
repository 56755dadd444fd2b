package dev.millrace.cli;

import dev.millrace.data.MillraceException;
import dev.millrace.scheduler.control.SchedulerListener;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.history.AttemptRecord;
import dev.millrace.scheduler.store.history.AttemptState;
import dev.millrace.scheduler.store.history.RunRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Tells on standard error what a scheduler begins and ends. It reads the run log on its own thread. */
final class Narrator implements SchedulerListener, AutoCloseable {
    private static final Pattern STACK_FRAMES = Pattern.compile("(?s)\\R\\tat .*");

    private final RunLog log;
    private final Millrace millrace;
    private final boolean showsLines;
    private final Map<Long, Followed> running = new LinkedHashMap<>();
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "millrace-narrator"));

    private static final class Followed {
        final AttemptRecord attempt;
        final String label;
        long position;

        Followed(AttemptRecord attempt, String label) {
            this.attempt = attempt;
            this.label = label;
        }
    }

    private Narrator(RunLog log, Millrace millrace, boolean showsLines) {
        this.log = log;
        this.millrace = millrace;
        this.showsLines = showsLines;
    }

    /** For one run, with its tasks' lines as they come. */
    static Narrator withLines(RunLog log, Millrace millrace) {
        return new Narrator(log, millrace, true).lookingEvery(Duration.ofMillis(200));
    }

    /** For many runs. Its rare look finds the attempts that another process has ended. */
    static Narrator withoutLines(RunLog log, Millrace millrace) {
        return new Narrator(log, millrace, false).lookingEvery(Duration.ofSeconds(30));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Closing ends it.
    private Narrator lookingEvery(Duration time) {
        thread.scheduleWithFixedDelay(this::lookAtAll, time.toMillis(), time.toMillis(), TimeUnit.MILLISECONDS);
        return this;
    }

    @Override
    public void attemptBegan(RunRecord run, AttemptRecord attempt) {
        thread.execute(() -> {
            String label = label(run) + "/" + Listings.label(attempt.task(), attempt.item());
            // Another process may have cleared the try before.
            running.values().removeIf(each -> each.label.equals(label) && hasEnded(each));
            running.put(attempt.id(), new Followed(attempt, label));
            say(attempt.startedAt(), label + ": try " + attempt.number() + " began");
        });
    }

    @Override
    public void attemptEnded(RunRecord run, String task, AttemptState state, Duration took) {
        thread.execute(() -> {
            boolean told = running.values()
                    .removeIf(each -> each.attempt.run() == run.id()
                            && each.attempt.task().equals(task)
                            && hasEnded(each));
            if (!told && state == AttemptState.LOST) {
                say(Instant.now(), label(run) + "/" + task + ": a try was lost with its scheduler");
            }
        });
    }

    @Override
    public void runEnded(RunRecord run) {
        thread.execute(
                () -> say(run.endedAt().orElse(run.queuedAt()), label(run) + ": the run ended as " + run.state()));
    }

    @Override
    public void deadlineMissed(RunRecord run, Optional<String> task) {
        thread.execute(() ->
                say(Instant.now(), label(run) + task.map(id -> "/" + id).orElse("") + ": missed its deadline"));
    }

    /** Adds a line, after all that has been heard so far. */
    void tell(String text) {
        thread.execute(() -> say(Instant.now(), text));
    }

    private String label(RunRecord run) {
        return showsLines ? run.dag() : run.dag() + "/" + run.name();
    }

    private void lookAtAll() {
        running.values().removeIf(this::hasEnded);
    }

    /** Tells what is new of an attempt. */
    private boolean hasEnded(Followed followed) {
        try {
            // Read before the lines: an attempt's end is stored after the last of them.
            Optional<AttemptRecord> now = log.attempt(followed.attempt.id());
            if (showsLines) {
                AttemptLines.after(followed.position, followed.attempt.id(), log)
                        .forEach(line -> {
                            String text = millrace.verbose
                                    ? line.text()
                                    : STACK_FRAMES.matcher(line.text()).replaceFirst("");
                            say(line.at(), followed.label + " | " + text);
                            followed.position = line.position();
                        });
            }
            now.ifPresent(attempt ->
                    attempt.endedAt().ifPresent(end -> say(end, ending(followed.label, attempt, end))));
            return now.filter(attempt -> attempt.endedAt().isEmpty()).isEmpty();
        } catch (MillraceException e) {
            // The scheduler tells of an outage, and the next look catches up.
            return false;
        }
    }

    private static String ending(String label, AttemptRecord attempt, Instant end) {
        return String.format(
                Locale.ROOT,
                "%s: try %d ended as %s after %.1f s%s",
                label,
                attempt.number(),
                attempt.state(),
                Duration.between(attempt.startedAt(), end).toMillis() / 1000.0,
                attempt.reason().map(reason -> ": " + reason).orElse(""));
    }

    private void say(Instant at, String text) {
        millrace.messages().plain(TimedLines.line(at, text));
    }

    /** Tells the rest. Close the scheduler first. */
    @Override
    public void close() {
        thread.execute(this::lookAtAll);
        thread.shutdown();
        try {
            thread.awaitTermination(1, TimeUnit.DAYS);
        } catch (InterruptedException e) {
            thread.shutdownNow();
            Thread.currentThread().interrupt();
        }
    }
}
