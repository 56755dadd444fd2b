package dev.millrace.internal.steps;

import dev.millrace.data.Entity;
import dev.millrace.data.Row;
import dev.millrace.run.Count;
import dev.millrace.spi.BoundStep;
import dev.millrace.spi.KeyCounts;
import dev.millrace.spi.Output;
import dev.millrace.spi.PerPart;
import dev.millrace.spi.Run;
import dev.millrace.spi.Scope;
import dev.millrace.spi.Step;
import dev.millrace.spi.Wanted;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the first row with each key; with no key, of each set of values. */
public record DistinctStep(Scope scope, List<String> key) implements Step {
    /** Keys are compared in the types in which they will be stored, where 01 and 1 may be one. */
    @Override
    public Wanted wants(Wanted downstream, Run run) {
        return Hints.of(downstream).typesOnly().wanted();
    }

    @Override
    public boolean mergesParts() {
        return false;
    }

    @Override
    public Optional<PerPart> needsParts() {
        return scope == Scope.PART
                ? Optional.of(new PerPart(
                        "The step distinct(" + String.join(", ", key) + ")", "write distinct(Scope.RUN, ...)"))
                : Optional.empty();
    }

    @Override
    public BoundStep bind(Entity in, Run run) {
        return new Bound(in, Reshaping.positions(in, key.isEmpty() ? in.names() : key), scope, run);
    }

    private static final class Bound implements BoundStep {
        private final Entity entity;
        private final List<Integer> positions;
        private final Scope scope;
        private final Run run;
        private KeyCounts seen;

        /** Whether there are keys of earlier parts, which must outlive this part's failure. */
        private boolean marked;

        Bound(Entity entity, List<Integer> positions, Scope scope, Run run) {
            this.entity = entity;
            this.positions = positions;
            this.scope = scope;
            this.run = run;
            seen = new KeyCounts(run);
        }

        @Override
        public Entity output() {
            return entity;
        }

        @Override
        public void accept(Row row, Output out) {
            List<@Nullable Object> values = new ArrayList<>(positions.size());
            for (int position : positions) {
                Object value = row.get(position);
                // One instant is one key, as it is in a database, whatever its offset.
                values.add(value instanceof OffsetDateTime time ? time.toInstant() : value);
            }
            if (seen.add(values) == 1) {
                out.row(row);
            } else {
                out.count(Count.MERGED, 1);
            }
        }

        @Override
        public void endPart() {
            if (scope == Scope.RUN) {
                seen.mark();
                marked = true;
            }
        }

        @Override
        public void abandonPart() {
            if (marked) {
                seen.rollbackToMark();
            } else {
                forget();
            }
        }

        @Override
        public void finish(Output out) {
            forget();
        }

        private void forget() {
            seen.close();
            seen = new KeyCounts(run);
            marked = false;
        }

        @Override
        public void close() {
            seen.close();
        }
    }
}
