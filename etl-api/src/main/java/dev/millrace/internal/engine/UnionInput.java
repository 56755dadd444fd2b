package dev.millrace.internal.engine;

import dev.millrace.spi.Step;
import dev.millrace.spi.Wanted;
import java.util.Optional;
import java.util.stream.Stream;

/** The destination of a flow that gives its rows to a union. */
record UnionInput(BoundFlow union) implements Destination {
    @Override
    public Consumers end() {
        return union.destination().end();
    }

    @Override
    public Stream<Step> steps() {
        return union.stepsToConsumers();
    }

    @Override
    public Wanted wanted() {
        return union.wanted();
    }

    @Override
    public boolean spansRun() {
        return union.spansRun();
    }

    /** Only the outermost union knows all the namesakes. */
    @Override
    public String nameOf(BoundFlow flow) {
        return union.destination() instanceof UnionInput outer
                ? outer.nameOf(flow)
                : union.inputs().nameOf(flow);
    }

    @Override
    public Optional<Consumers> own() {
        return Optional.empty();
    }
}
