package dev.millrace.run;

import dev.millrace.data.BadRow;

/**
 * Follows runs as they go. It is called on the thread that runs the pipeline. What it throws is logged, and doesn't
 * disturb the run.
 */
public interface RunListener {
    default void started(String pipeline, String runId) {}

    /** A file, a message or another part is about to be read. */
    default void partStarted(String part) {}

    /** Called after each batch, with the rows that the run has read so far. */
    default void progress(String part, long rowsRead) {}

    /** A bad row was set aside. Its document may yet fail. */
    default void rejected(BadRow row) {}

    default void warned(String warning) {}

    /**
     * A task or its SQL wrote a line to the log. This may be called from any thread, and outside any run. The caller has
     * {@linkplain Context#redact(String) hidden} the secrets in it.
     */
    default void logged(System.Logger.Level level, String line) {}

    /** The run has ended, well or not. */
    default void finished(RunResult result) {}
}
