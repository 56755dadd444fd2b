package dev.millrace.quality.rules.internal.task;

import dev.millrace.data.BadRow;
import dev.millrace.data.Problem;
import dev.millrace.data.Row;
import dev.millrace.quality.rules.result.QualityReport;
import dev.millrace.quality.rules.result.Verdict;
import dev.millrace.run.Count;
import dev.millrace.run.PartResult;
import dev.millrace.run.RowCounts;
import dev.millrace.run.RunResult;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A check as listeners hear of it: a run that read rows, wrote none, and has a report. */
record CheckResult(QualityReport report, Optional<String> failure, List<String> warnings) implements RunResult {
    @Override
    public String pipeline() {
        return report.name();
    }

    @Override
    public String runId() {
        return report.runId();
    }

    @Override
    public Instant startedAt() {
        return report.startedAt();
    }

    @Override
    public Duration duration() {
        return report.duration();
    }

    @Override
    public boolean succeeded() {
        return failure.isEmpty();
    }

    @Override
    public List<PartResult> parts() {
        return List.of();
    }

    @Override
    public RowCounts rows() {
        return new RowCounts(Map.of(
                Count.READ,
                report.verdicts().stream().mapToLong(Verdict::rows).max().orElse(0)));
    }

    @Override
    public Map<String, RowCounts> consumers() {
        return Map.of();
    }

    @Override
    public Map<String, Long> leftOut() {
        return Map.of();
    }

    @Override
    public Set<String> unreadColumns() {
        return Set.of();
    }

    @Override
    public List<BadRow> badRows() {
        return List.of();
    }

    @Override
    public List<Problem> problems() {
        return List.of();
    }

    @Override
    public Map<String, List<Row>> xcoms() {
        return Map.of();
    }

    @Override
    public void acknowledge() {
        // A check leaves its source as it is.
    }

    @Override
    public <T> List<T> reports(Class<T> type) {
        return type.isInstance(report) ? List.of(type.cast(report)) : List.of();
    }
}
