package dev.millrace.quality.rules.result;

import dev.millrace.data.Origin;
import dev.millrace.data.Problem;
import dev.millrace.run.RuleReport;
import dev.millrace.run.RuleResult;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What one run of some rules found.
 *
 * @param name that of the rules, or else of the pipeline
 * @param runId the run's id
 * @param startedAt by the context's clock
 * @param duration by the same
 * @param arguments what was checked and with which parameters; never a secret
 * @param verdicts in the rules' order
 */
public record QualityReport(
        String name,
        String runId,
        Instant startedAt,
        Duration duration,
        Map<String, String> arguments,
        List<Verdict> verdicts)
        implements RuleReport {
    public QualityReport {
        arguments = Collections.unmodifiableMap(new LinkedHashMap<>(arguments));
        verdicts = List.copyOf(verdicts);
    }

    /** Whether every rule passed, but for those that only warn. */
    public boolean passed() {
        return verdicts.stream().allMatch(verdict -> verdict.passed() || verdict.severity() == Severity.WARN);
    }

    @Override
    public List<RuleResult> ruleResults() {
        return verdicts.stream()
                .map(verdict -> new RuleResult(
                        verdict.rule(),
                        verdict.entity(),
                        verdict.severity().name().toLowerCase(Locale.ROOT),
                        verdict.passed(),
                        verdict.rows(),
                        verdict.violations(),
                        verdict.examples().stream().map(QualityReport::problem).toList()))
                .toList();
    }

    /** A stored row has no document, so its table and key say where it is. */
    private static Problem problem(Violation violation) {
        Origin origin = violation.origin() != null
                ? violation.origin()
                : Origin.of(violation.entity() + (violation.key() == null ? "" : " " + violation.key()));
        return new Problem(origin, violation.attribute(), violation.value(), violation.details());
    }
}
