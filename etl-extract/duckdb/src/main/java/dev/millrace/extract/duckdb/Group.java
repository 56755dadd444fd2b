package dev.millrace.extract.duckdb;

import dev.millrace.data.Entity;
import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.data.Texts;
import dev.millrace.spi.BoundStep;
import dev.millrace.spi.PerPart;
import dev.millrace.spi.Run;
import dev.millrace.spi.Scope;
import dev.millrace.spi.Step;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Folds the rows that agree in some attributes into one, which has the origin of the first; the others count as merged.
 * Groups come in the order of their keys, and nulls form a group of their own, last.
 */
public final class Group implements Step {
    private final List<String> keys;
    private final List<Measure> measures;
    private final Scope scope;

    Group(List<String> keys, List<Measure> measures, Scope scope) {
        this.keys = keys;
        this.measures = measures;
        this.scope = scope;
    }

    /** Adds an attribute for each aggregate. */
    public Group with(Aggregate... aggregates) {
        return plus(Arrays.stream(aggregates).map(aggregate -> new Measure(aggregate, null, null)));
    }

    /**
     * Adds an attribute for each listed value, named after it, with the aggregate of the rows that have that value. A row
     * with any other value, or none, is bad.
     */
    public Group pivot(String attribute, List<?> values, Aggregate aggregate) {
        if (values.isEmpty()) {
            throw new ModelException(
                    "A pivot needs the values of " + Names.quote(attribute) + " that become attributes.");
        }
        return plus(values.stream().map(value -> new Measure(aggregate.as(Texts.of(value)), attribute, value)));
    }

    /** Groups each part by itself, so that each may commit on its own. */
    public Group perPart() {
        return new Group(keys, measures, Scope.PART);
    }

    private Group plus(Stream<Measure> more) {
        return new Group(keys, Stream.concat(measures.stream(), more).toList(), scope);
    }

    @Override
    public Scope scope() {
        return scope;
    }

    @Override
    public Optional<PerPart> needsParts() {
        return Holding.needsParts("The group", scope);
    }

    @Override
    public BoundStep bind(Entity in, Run run) {
        return Holding.bind(run, scope, List.of(), database -> new Grouping(database, in, keys, measures).plan());
    }
}
