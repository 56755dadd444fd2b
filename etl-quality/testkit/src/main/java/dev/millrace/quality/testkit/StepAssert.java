package dev.millrace.quality.testkit;

import dev.millrace.BadRows;
import dev.millrace.Pipeline;
import dev.millrace.data.BadRow;
import dev.millrace.data.Entity;
import dev.millrace.data.Names;
import dev.millrace.run.Context;
import dev.millrace.run.RunFailedException;
import dev.millrace.run.RunResult;
import dev.millrace.spi.Producer;
import dev.millrace.spi.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.assertj.core.annotation.CheckReturnValue;
import org.assertj.core.api.AbstractObjectAssert;
import org.jspecify.annotations.Nullable;

/** The test of a transform, which runs in the real engine. A bad row fails it unless it is expected. */
public final class StepAssert extends AbstractObjectAssert<StepAssert, Step> {
    private @Nullable Context context;

    StepAssert(Step step) {
        super(step, StepAssert.class);
    }

    /** Runs in this context. The default one has no environment, and its clock stands at {@link TestClock#START}. */
    public StepAssert using(Context given) {
        context = given;
        return this;
    }

    /** The step's input: inline rows, or any other producer. */
    @CheckReturnValue
    public Given given(Producer input) {
        return new Given(input, List.of());
    }

    /** A step with its input. Nothing is checked until it is told what the step yields, or how it fails. */
    public final class Given {
        private record Rejection(long row, String text) {
            boolean describes(BadRow bad) {
                return bad.origin().row() == row
                        && bad.problems().stream()
                                .anyMatch(
                                        problem -> problem.reason().contains(text) || text.equals(problem.attribute()));
            }
        }

        private final Producer input;
        private final List<Rejection> rejections;

        private Given(Producer input, List<Rejection> rejections) {
            this.input = input;
            this.rejections = rejections;
        }

        /**
         * Expects one bad row.
         *
         * @param row its number in its part, from 1
         * @param text a piece of the reason, or the name of the attribute at fault
         */
        @CheckReturnValue
        public Given rejecting(long row, String text) {
            return new Given(
                    input,
                    Stream.concat(rejections.stream(), Stream.of(new Rejection(row, text)))
                            .toList());
        }

        /** The step gives just these rows, in this order. Counts and warnings can be checked next. */
        public ResultAssert yields(InlineRows expected) {
            return check(rows -> rows.hasRows(expected));
        }

        /** The step gives just these rows. */
        public ResultAssert yieldsInAnyOrder(InlineRows expected) {
            return check(rows -> rows.hasRowsInAnyOrder(expected));
        }

        /** The step gives the rows of a golden file. */
        public ResultAssert yields(GoldenFile golden) {
            return check(rows -> rows.matches(golden));
        }

        /** The step gives no row. */
        public ResultAssert yieldsNothing() {
            return check(RowsAssert::hasNoRows);
        }

        /** The whole run fails, as for a misspelt attribute, with a reason that contains this text. */
        public ResultAssert failsWith(String text) {
            RunResult result;
            try {
                result = run(new MemoryConsumer(Entity.of("output")));
            } catch (RunFailedException e) {
                result = e.result();
            }
            return new ResultAssert(result).failedWith(text);
        }

        private RunResult run(MemoryConsumer output) {
            Context given = context == null ? Context.create(Map.of()).withClock(new TestClock()) : context;
            return Pipeline.named("test")
                    .from(input)
                    .through(actual)
                    .onBadRow(BadRows.setAside())
                    .to(output)
                    .run(given.withLimit(RunResult.MAX_LISTED, Integer.MAX_VALUE));
        }

        private ResultAssert check(UnaryOperator<RowsAssert> assertion) {
            MemoryConsumer output = new MemoryConsumer(Entity.of("output"));
            RunResult result = run(output);
            List<BadRow> unexpected = new ArrayList<>(result.badRows());
            List<String> faults = new ArrayList<>();
            for (Rejection rejection : rejections) {
                unexpected.stream()
                        .filter(rejection::describes)
                        .findFirst()
                        .ifPresentOrElse(
                                unexpected::remove,
                                () -> faults.add("Row " + rejection.row() + " was not rejected with "
                                        + Names.quote(rejection.text()) + "."));
            }
            unexpected.stream().limit(20).forEach(row -> faults.add("Unexpected bad row: " + row));
            if (!faults.isEmpty()) {
                throw failure("%s", String.join("\n", faults));
            }
            RowsAssert rows = new RowsAssert(output.contents());
            rows.info.description(info.description());
            RowsAssert unused = assertion.apply(rows);
            return new ResultAssert(result);
        }
    }
}
