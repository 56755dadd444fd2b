package dev.millrace.scheduler.store.internal.records;

import dev.millrace.data.Problem;
import dev.millrace.run.PartResult;
import dev.millrace.run.RowCounts;
import dev.millrace.scheduler.store.history.CheckRecord;
import dev.millrace.scheduler.store.history.LoadRecord;
import dev.millrace.scheduler.store.history.ProblemRecord;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/** Something that an attempt told, and that becomes one row. */
sealed interface Entry {
    /** The characters of its texts that have no fixed length. */
    int length();

    /**
     * A line of the log.
     *
     * @param isResult whether it is kept past the limit on lines: the end of a flood says more than its middle
     */
    record Line(Instant at, Level level, String text, boolean isResult) implements Entry {
        @Override
        public int length() {
            return text.length();
        }
    }

    /** A pipeline's counts, or those of one of its consumers. */
    record Counts(LoadRecord load, Optional<String> consumer, RowCounts rows) implements Entry {
        @Override
        public int length() {
            return load.failure().orElse("").length();
        }
    }

    record Document(
            String pipeline,
            String name,
            Instant at,
            PartResult.Status status,
            Optional<String> reason,
            Optional<String> consumer,
            OptionalLong rows)
            implements Entry {
        @Override
        public int length() {
            return name.length() + reason.orElse("").length();
        }
    }

    record Fault(ProblemRecord record) implements Entry {
        @Override
        public int length() {
            Problem problem = record.problem();
            return problem.reason().length()
                    + Objects.toString(problem.value(), "").length();
        }
    }

    record Check(CheckRecord record) implements Entry {
        @Override
        public int length() {
            return record.rule().length();
        }
    }
}
