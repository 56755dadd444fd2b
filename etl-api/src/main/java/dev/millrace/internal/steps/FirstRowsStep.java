package dev.millrace.internal.steps;

import dev.millrace.data.Entity;
import dev.millrace.data.ModelException;
import dev.millrace.data.Row;
import dev.millrace.run.Count;
import dev.millrace.spi.BoundStep;
import dev.millrace.spi.Output;
import dev.millrace.spi.Run;
import dev.millrace.spi.Scope;
import dev.millrace.spi.Step;
import dev.millrace.spi.Wanted;

/** Keeps the first rows of a run, and says how many it left out. */
public record FirstRowsStep(long most) implements Step {
    public FirstRowsStep {
        if (most < 0) {
            throw new ModelException("A limit is 0 or more rows, not " + most + ".");
        }
    }

    @Override
    public Scope scope() {
        return Scope.RUN;
    }

    @Override
    public boolean mergesParts() {
        return false;
    }

    @Override
    public boolean truncates() {
        return true;
    }

    @Override
    public Wanted wants(Wanted downstream, Run run) {
        return Hints.of(downstream).typesOnly().wanted();
    }

    @Override
    public BoundStep bind(Entity in, Run run) {
        return new BoundStep() {
            private long seen;
            private long seenBeforePart;

            @Override
            public Entity output() {
                return in;
            }

            @Override
            public void accept(Row row, Output out) {
                if (seen++ < most) {
                    out.row(row);
                } else {
                    out.count(Count.FILTERED, 1);
                }
            }

            @Override
            public void endPart() {
                seenBeforePart = seen;
            }

            @Override
            public void abandonPart() {
                seen = seenBeforePart;
            }

            @Override
            public void finish(Output out) {
                if (seen > most) {
                    out.warn("limit(" + most + ") left out " + (seen - most) + " of " + seen + " rows.");
                }
            }
        };
    }
}
