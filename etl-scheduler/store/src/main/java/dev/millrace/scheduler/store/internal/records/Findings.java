package dev.millrace.scheduler.store.internal.records;

import dev.millrace.data.Names;
import dev.millrace.data.Origin;
import dev.millrace.data.Problem;
import dev.millrace.run.RuleResult;
import dev.millrace.scheduler.store.history.CheckRecord;
import dev.millrace.scheduler.store.history.ProblemRecord;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes the entries for verdicts and problems. */
record Findings(Optional<String> pipeline, Bounds bounds) {
    /** A row that a rule rejects is both a problem of the run and an example of the rule, and is stored once. */
    List<Entry> of(List<RuleResult> verdicts, List<Problem> problems) {
        List<Entry> entries = new ArrayList<>();
        List<Entry> examples = new ArrayList<>();
        Set<Spot> spots = problems.stream().map(Spot::of).collect(Collectors.toSet());
        for (RuleResult verdict : verdicts) {
            entries.add(new Entry.Check(new CheckRecord(
                    pipeline,
                    verdict.rule(),
                    verdict.entity(),
                    verdict.severity(),
                    verdict.passed(),
                    verdict.rows(),
                    verdict.violations())));
            if (!verdict.passed()) {
                String text = "The rule " + Names.quote(verdict.rule()) + " is broken in " + verdict.entity() + ": "
                        + verdict.violations() + " violations in " + verdict.rows() + " rows.";
                entries.add(new Entry.Line(Instant.now(), Level.WARNING, bounds.cut(text), true));
            }
            verdict.examples().stream()
                    .filter(example -> verdict.severity().equals("warn") || !spots.contains(Spot.of(example)))
                    .forEach(example -> examples.add(fault(Optional.of(verdict.rule()), example)));
        }
        problems.forEach(problem -> entries.add(fault(Optional.empty(), problem)));
        entries.addAll(examples);
        return entries;
    }

    private Entry fault(Optional<String> rule, Problem problem) {
        return new Entry.Fault(new ProblemRecord(pipeline, rule, problem.redacted(bounds::cut)));
    }

    private record Spot(Origin origin, @Nullable String attribute) {
        static Spot of(Problem problem) {
            return new Spot(problem.origin(), problem.attribute());
        }
    }
}
