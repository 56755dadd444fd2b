package dev.millrace.run;

import dev.millrace.data.Problem;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What one quality rule found, for those who don't know the module that checked it.
 *
 * @param entity the entity or table that was checked
 * @param severity what follows when it is broken: {@code warn}, {@code reject} or {@code fail}
 * @param passed whether the violations are within its tolerance
 * @param rows how many were checked
 * @param examples the first violations
 */
public record RuleResult(
        String rule,
        String entity,
        String severity,
        boolean passed,
        long rows,
        long violations,
        List<Problem> examples) {
    public RuleResult {
        examples = List.copyOf(examples);
    }

    /** With its names and examples passed through {@code hide}. */
    public RuleResult redacted(UnaryOperator<String> hide) {
        return new RuleResult(
                hide.apply(rule),
                hide.apply(entity),
                severity,
                passed,
                rows,
                violations,
                examples.stream().map(example -> example.redacted(hide)).toList());
    }
}
