package dev.millrace.internal.steps;

import dev.millrace.data.ModelException;
import dev.millrace.spi.PerPart;
import dev.millrace.spi.Step;
import java.util.List;

/** Refuses a step that looks at each part where the parts can no longer be told apart. */
public final class StepOrder {
    private StepOrder() {}

    /** Checks steps that follow one another. */
    public static void check(List<Step> steps) {
        steps.stream()
                .dropWhile(step -> !step.mergesParts())
                .skip(1)
                .flatMap(step -> step.needsParts().stream())
                .findFirst()
                .ifPresent(work -> {
                    throw refusal(work);
                });
    }

    private static ModelException refusal(PerPart work) {
        return new ModelException(work.name()
                + " looks at each part, such as a file, alone. But it follows a step that holds all the run's rows,"
                + " such as a sort, a group, a join or SQL, after which they are one lot. To look at them all together, "
                + work.remedy() + ". To look at each part, move it before that step, or make that step perPart().");
    }
}
