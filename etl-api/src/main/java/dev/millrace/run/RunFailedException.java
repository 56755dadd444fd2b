package dev.millrace.run;

import dev.millrace.data.MillraceException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A run failed. Its cause says why, and its result says what had been done by then. */
public final class RunFailedException extends MillraceException {
    private final RunResult result;
    private final boolean safeToRepeat;

    /** A failure that is safe to repeat. */
    public RunFailedException(RunResult result, Throwable cause) {
        this(result, result.failure().orElse("The run failed."), cause, true);
    }

    /** A failure that may have left rows of which the next run would not know. */
    public static RunFailedException unsafeToRepeat(RunResult result, Throwable cause) {
        return new RunFailedException(result, result.failure().orElse("The run failed."), cause, false);
    }

    private RunFailedException(RunResult result, String message, @Nullable Throwable cause, boolean safeToRepeat) {
        super(message, cause);
        this.result = result;
        this.safeToRepeat = safeToRepeat;
    }

    public RunResult result() {
        return result;
    }

    /**
     * False if running again could store rows twice: a commit's outcome is unknown, or something was stored and no
     * ledger records it.
     */
    public boolean isSafeToRepeat() {
        return safeToRepeat;
    }

    @Override
    public RunFailedException redacted(UnaryOperator<String> hide, @Nullable Throwable cause) {
        return new RunFailedException(result, hide.apply(String.valueOf(getMessage())), cause, safeToRepeat);
    }
}
