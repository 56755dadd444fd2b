package dev.millrace.internal.steps;

import dev.millrace.spi.Check;
import dev.millrace.spi.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes steps of checks. */
public final class Checks {
    private Checks() {}

    /** One step for each stretch of checks that can be made together. */
    public static List<Step> steps(Check... checks) {
        List<Check> joined = new ArrayList<>();
        for (Check check : checks) {
            int last = joined.size() - 1;
            Optional<Check> both =
                    last < 0 ? Optional.empty() : joined.get(last).with(check);
            both.ifPresentOrElse(one -> joined.set(last, one), () -> joined.add(check));
        }
        return joined.stream().map(Check::step).toList();
    }
}
