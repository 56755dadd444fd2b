package dev.millrace.scheduler.internal.rules;

import dev.millrace.scheduler.internal.state.Runs;
import dev.millrace.scheduler.store.history.DagRecord;
import dev.millrace.scheduler.store.history.RunKind;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A DAG's unfinished runs, and which of them may start. */
final class DagSheet {
    /** A long backfill must not hold up today's run. */
    private static final Comparator<RunSheet> QUEUE_ORDER = Comparator.comparing(
            RunSheet::run,
            Comparator.<RunRecord, Boolean>comparing(run -> run.kind() == RunKind.BACKFILL)
                    .thenComparing(RunRecord::intervalStart)
                    .thenComparingLong(RunRecord::id));

    private final Timeline timeline;
    private final Scope scope;
    private final NavigableSet<RunSheet> queued = new TreeSet<>(QUEUE_ORDER);
    private final Set<RunSheet> running = new LinkedHashSet<>();
    private Optional<Plan> plan = Optional.empty();

    DagSheet(DagRecord record, Scope scope) {
        this.timeline = new Timeline(record);
        this.scope = scope;
    }

    void adopt(DagRecord newer) {
        timeline.adopt(newer);
    }

    void follow(Optional<Plan> newPlan) {
        if (!plan.equals(newPlan)) {
            plan = newPlan;
            timeline.reconsider();
            List.copyOf(running).forEach(this::file);
        }
    }

    /** Puts a run where its state says. */
    void file(RunSheet sheet) {
        RunState state = sheet.run().state();
        queued.remove(sheet);
        running.remove(sheet);
        if (state == RunState.QUEUED) {
            queued.add(sheet);
        } else if (state == RunState.RUNNING) {
            running.add(sheet);
        }
        sheet.follow(plan.filter(known -> state == RunState.RUNNING && scope.covers(sheet.run())));
    }

    Collection<RunSheet> running() {
        return running;
    }

    boolean isPaused() {
        return timeline.record().paused() && scope.isEverything();
    }

    /** Ends, makes and starts runs, and gives those that it has made. */
    List<RunSheet> advance(Round round) {
        if (plan.isEmpty()) {
            return List.of();
        }
        // With the earliest run first, since a later one may wait for it.
        running.stream()
                .sorted(Comparator.comparing(sheet -> sheet.run().intervalStart()))
                .toList()
                .forEach(sheet -> progress(sheet, round));
        if (isPaused()) {
            return List.of();
        }
        Plan known = plan.get();
        List<RunSheet> made = scope.isEverything() ? makeDueRuns(known, round) : List.of();
        for (Optional<RunSheet> next = nextToStart(known); next.isPresent(); next = nextToStart(known)) {
            start(next.get(), round);
        }
        Stream.concat(running.stream(), queuedButForBackfills())
                .filter(sheet -> scope.covers(sheet.run()))
                .forEach(sheet -> Deadlines.check(sheet, known, round));
        return made;
    }

    private List<RunSheet> makeDueRuns(Plan known, Round round) {
        long scheduled = Stream.concat(running.stream(), queuedButForBackfills())
                .filter(sheet -> sheet.run().kind() == RunKind.SCHEDULED)
                .count();
        List<RunRecord> due = timeline.dueRuns(known, known.dag().maxActiveRuns() - scheduled, round);
        due.forEach(round::save);
        List<RunSheet> made = due.stream().map(RunSheet::new).toList();
        made.forEach(this::file);
        return made;
    }

    private void start(RunSheet sheet, Round round) {
        sheet.move(Runs.started(sheet.run(), round.now()), round);
        file(sheet);
        progress(sheet, round);
        if (sheet.run().state().isFinished()) {
            // It had nothing to do, which leaves room for a scheduled run.
            round.again();
        }
    }

    private void progress(RunSheet sheet, Round round) {
        sheet.pastMayHaveChanged();
        sheet.plan().ifPresent(known -> new Progress(sheet, known, round).advance());
        if (sheet.run().state().isFinished()) {
            file(sheet);
        }
    }

    private Stream<RunSheet> queuedButForBackfills() {
        return queued.stream().takeWhile(sheet -> sheet.run().kind() != RunKind.BACKFILL);
    }

    private Optional<RunSheet> nextToStart(Plan known) {
        int most = known.dag().maxActiveRuns();
        if (running.size() < most || !scope.isEverything()) {
            return queued.stream().filter(sheet -> scope.covers(sheet.run())).findFirst();
        }
        // A run that waits for an earlier one must not keep that one from starting.
        List<RunSheet> stalled = running.stream().filter(RunSheet::isStalled).toList();
        if (running.size() - stalled.size() >= most) {
            return Optional.empty();
        }
        Instant latest = stalled.stream()
                .map(sheet -> sheet.run().intervalStart())
                .max(Comparator.naturalOrder())
                .orElseThrow();
        return queued.stream()
                .filter(sheet -> sheet.run().kind().isOnSchedule()
                        && sheet.run().intervalStart().isBefore(latest))
                .min(Comparator.comparing(sheet -> sheet.run().intervalStart()));
    }
}
