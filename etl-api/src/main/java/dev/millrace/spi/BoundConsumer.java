package dev.millrace.spi;

import dev.millrace.data.Attribute;
import dev.millrace.data.Entity;
import java.util.List;
import java.util.Optional;

/** A consumer in one run. Its methods are called in the order in which they stand here, on the pipeline's thread. */
public interface BoundConsumer extends AutoCloseable {
    /** What results and messages call it, such as the table's name. */
    String name();

    /** Tells it that it keeps the bad rows, of which there may well be none. */
    default void expectBadRows() {}

    /** {@link Scope#RUN} if it must see the run in one transaction, whatever its way of writing. */
    default Scope scope() {
        return Scope.PART;
    }

    default Writing writing() {
        return Writing.APPEND;
    }

    /** The database that it writes to, if it writes to one. The first consumer's keeps the ledger. */
    default Optional<Store<?>> store() {
        return Optional.empty();
    }

    /** The attributes that it is known to have, declared or found in the target. Their types pass upstream. */
    default List<Attribute> wants() {
        return List.of();
    }

    /**
     * The attributes that it takes, given those on offer. The engine pairs them with the offered ones by name, fills
     * roles and defaults, converts, and rejects the rows that break {@code nullable}, {@code length} and the like. An
     * attribute that nothing supplies is an error, unless it is an identity or the producer's mapping isn't strict.
     */
    default Entity accepts(Entity offered) {
        return offered;
    }

    /**
     * Whether a dry run may prepare and use it: preparing would change nothing, and a rollback undoes all that it
     * writes. If not, a dry run only counts its rows as inserted.
     */
    default boolean rehearses(Entity delivered) {
        return false;
    }

    /**
     * Makes the target ready, outside any transaction.
     *
     * @param delivered the entity of the rows to come: the accepted attributes that have a value
     */
    default void prepare(Entity delivered) {}

    /** Whether {@link #prepare} destroys what is stored, so that some part must first prove readable. */
    default boolean destroys() {
        return false;
    }

    /** Takes the place of {@link #prepare} in a run that has no readable part, and so must destroy nothing. */
    default void prepareIdle(Entity delivered) {
        prepare(delivered);
    }

    /** Whether its rows refer to a consumer's that may be stored only at its finish, and so must wait for that. */
    default boolean waitsForParents() {
        return false;
    }

    /**
     * Why it cannot take parts in parallel, as a clause that follows its name. With no objection, {@link #accepts} is
     * asked again for each thread, and {@link #open} is called from several at once. Their writers must leave nothing
     * that a rollback doesn't undo, and are closed on any thread.
     */
    default Optional<String> objectionToParallel() {
        return Optional.of("is not a table");
    }

    /** Starts writing, once for each transaction. */
    RowWriter open(Work work);

    @Override
    default void close() {}
}
