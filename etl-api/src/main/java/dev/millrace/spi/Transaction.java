package dev.millrace.spi;

/** A store's transaction. The engine commits and closes it. */
public interface Transaction extends AutoCloseable {
    /** Told before a second consumer gets it. Until then, the first has it to itself while rows are written. */
    default void share() {}

    /** Marks the start of a part that may be skipped. Only the latest mark is ever returned to. */
    void mark();

    /** Undoes all since the latest {@link #mark}. */
    void rollbackToMark();

    /**
     * Commits, durably.
     *
     * @throws CommitUnknownException if it may or may not have happened; any other exception means that it did not
     */
    void commit();

    /** Rolls back unless it has committed. */
    @Override
    void close();
}
