package dev.millrace.internal.records;

import dev.millrace.data.Attribute;
import dev.millrace.data.Entity;
import dev.millrace.data.ModelException;
import dev.millrace.data.Row;
import dev.millrace.spi.BoundStep;
import dev.millrace.spi.Output;
import dev.millrace.spi.Run;
import dev.millrace.spi.Step;
import dev.millrace.spi.Wanted;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the user's function on each row, bound to a class. What the function throws makes that row bad. */
public final class LambdaStep<T, R> implements Step {
    private final Class<T> from;
    private final Class<R> to;
    private final Action<T, R> action;

    /** Gives the row that goes on, or null to leave it out. */
    @FunctionalInterface
    private interface Action<T, R> {
        @Nullable
        Row apply(Row row, T object, Binding<R> output);
    }

    private LambdaStep(Class<T> from, Class<R> to, Action<T, R> action) {
        this.from = from;
        this.to = to;
        this.action = action;
    }

    public static <T> Step filter(Class<T> type, Predicate<? super T> keep) {
        return new LambdaStep<>(type, type, (row, object, output) -> keep.test(object) ? row : null);
    }

    public static <T, R> Step map(Class<T> from, Class<R> to, Function<? super T, ? extends R> function) {
        if (to.equals(Row.class) && !from.equals(Row.class)) {
            throw new ModelException("map makes records or beans. For plain rows, use as(Row.class).");
        }
        return new LambdaStep<>(from, to, (row, object, output) -> {
            R result = function.apply(object);
            if (result == null) {
                throw new Refusal(null, null, "map returned null; leave rows out with filter");
            }
            return output.write(result, row.origin());
        });
    }

    /**
     * Only types pass a lambda on their way upstream. It may read any column, and it may drop or mend the very values
     * that a later constraint would refuse.
     */
    @Override
    public Wanted wants(Wanted downstream, Run run) {
        if (!from.equals(to)) {
            return Wanted.NOTHING;
        }
        Map<String, Attribute> types = new LinkedHashMap<>();
        Stream.concat(downstream.required().stream(), downstream.hints().stream())
                .forEach(attribute ->
                        types.putIfAbsent(attribute.name(), Attribute.of(attribute.name(), attribute.type())));
        return new Wanted(List.of(), List.copyOf(types.values()));
    }

    @Override
    public BoundStep bind(Entity in, Run run) {
        Binding<T> input = Binding.of(from, in, run.context());
        Binding<R> output = Binding.of(to, from.equals(to) ? in : Entity.of(in.name()), run.context());
        LastRecord last = LastRecord.of(run);
        return new BoundStep() {
            @Override
            public Entity output() {
                return output.entity();
            }

            @Override
            public void accept(Row row, Output out) {
                Row result;
                try {
                    result = action.apply(row, last.read(row, from, input), output);
                } catch (RuntimeException e) {
                    out.reject(Refusal.of(e).about(row));
                    return;
                }
                if (result != null) {
                    out.row(result);
                }
            }
        };
    }
}
