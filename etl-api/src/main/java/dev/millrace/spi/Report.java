package dev.millrace.spi;

import dev.millrace.data.BadRow;
import dev.millrace.run.Count;

/** Takes what a producer, a step or a consumer has to say about rows. */
public interface Report {
    /** Sets a row aside. This throws if the row is one too many, and that exception must pass. */
    void reject(BadRow row);

    /**
     * Counts rows. A consumer counts each row that it doesn't reject as inserted, updated, unchanged or superseded, and
     * the run fails unless they add up. A step counts the rows that it merges; the engine counts the rest.
     */
    void count(Count what, long rows);

    /** Counts rows of the source that are not data, by a short reason such as {@code "blank"}. */
    void leftOut(String why, long rows);

    /** Notes a named column of the source that nothing reads. */
    void unreadColumn(String name);

    /** Says that a consumer is adding rows which no rollback takes back, and which a rerun would add again. */
    default void storedForGood() {}

    /** Warns the user. Say where, and warn once with a count, not for each row. */
    void warn(String warning);
}
