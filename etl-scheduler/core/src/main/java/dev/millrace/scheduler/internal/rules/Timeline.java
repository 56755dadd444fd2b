package dev.millrace.scheduler.internal.rules;

import dev.millrace.scheduler.internal.state.Runs;
import dev.millrace.scheduler.store.history.DagRecord;
import dev.millrace.scheduler.store.history.RunKind;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.time.Interval;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A DAG's place on its schedule, from which its runs are made. */
final class Timeline {
    private static final Logger LOG = LoggerFactory.getLogger(Timeline.class);
    private static final Duration AFTER_A_FAULT = Duration.ofMinutes(1);
    private static final int MOST_INTERVALS_IN_A_ROUND = 200;

    private DagRecord record;
    private Optional<Instant> restsUntil = Optional.empty();
    private boolean exhausted;

    Timeline(DagRecord record) {
        this.record = record;
    }

    DagRecord record() {
        return record;
    }

    void adopt(DagRecord newer) {
        // Instances with different code may disagree on the next time, and must not keep correcting each other.
        if (!newer.lastStart().equals(record.lastStart()) || newer.paused() != record.paused()) {
            reconsider();
        }
        record = newer;
    }

    void reconsider() {
        restsUntil = Optional.empty();
        exhausted = false;
    }

    /** Makes the runs that are due, as far as there is room. */
    List<RunRecord> dueRuns(Plan plan, long room, Round round) {
        List<RunRecord> made = new ArrayList<>();
        if (exhausted || (restsUntil.isPresent() && (room <= 0 || !round.hasReached(restsUntil.get())))) {
            return made;
        }
        for (int passed = 0; passed < MOST_INTERVALS_IN_A_ROUND; passed++) {
            Optional<Interval> next;
            try {
                next = plan.dag()
                        .schedule()
                        .firstSeenAt(record.firstSeenAt())
                        .next(last(), round.now(), plan.dag().catchup());
            } catch (RuntimeException e) {
                LOG.error("The timetable of DAG {} failed. It is asked again in a minute.", record.id(), e);
                restsUntil = Optional.of(round.after(AFTER_A_FAULT)).filter(time -> !round.hasReached(time));
                return made;
            }
            if (next.isEmpty() || !round.hasReached(next.get().end()) || made.size() >= room) {
                restsUntil = next.map(Interval::end);
                exhausted = next.isEmpty();
                moveTo(last(), restsUntil, round);
                return made;
            }
            if (!round.past().hasRun(record.id(), Runs.nameOf(next.get()))) {
                made.add(Runs.ofInterval(
                        round.nextId(),
                        record.id(),
                        RunKind.SCHEDULED,
                        next.get(),
                        plan.outline().params(),
                        round.now()));
            }
            moveTo(next, record.nextRunAt(), round);
        }
        reconsider();
        round.again();
        return made;
    }

    private Optional<Interval> last() {
        return record.lastStart().flatMap(start -> record.lastEnd().map(end -> new Interval(start, end)));
    }

    private void moveTo(Optional<Interval> last, Optional<Instant> nextRunAt, Round round) {
        if (!last.equals(last()) || !nextRunAt.equals(record.nextRunAt())) {
            record = new DagRecord(
                    record.outline(),
                    record.paused(),
                    record.firstSeenAt(),
                    last.map(Interval::start),
                    last.map(Interval::end),
                    nextRunAt);
            round.save(record);
        }
    }
}
