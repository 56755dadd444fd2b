package dev.millrace.spi;

import java.util.Optional;

/**
 * A store that can keep ledgers.
 *
 * @param <T> its kind of transaction
 */
public interface LedgerStore<T extends Transaction> {
    /** The store in whose transactions the ledger is written. */
    Store<T> store();

    /** Whether the ledger's tables are there, in a version that needs no change. */
    boolean isPrepared();

    /** Creates or migrates the ledger's tables, and commits that, tolerating a rival who does the same. */
    void prepare(Run run);

    /** Waits for the lock of the run's pipeline, with a time-out, and holds it until the transaction ends. */
    Ledger lock(T transaction, Run run);

    /** Why so many transactions cannot be open at once and {@linkplain #overlap overlap}, as a clause; or nothing. */
    default Optional<String> objectionToOverlap(int transactions) {
        return Optional.of("the ledger's store cannot keep several transactions apart");
    }

    /** Lets a transaction work before it has the lock. It is asked only of a store that had no objection. */
    default Overlap overlap(T transaction, Run run) {
        throw new UnsupportedOperationException("The transactions of " + store() + " cannot overlap.");
    }

    /**
     * The same ledger through transactions of Millrace's own, which see only what is committed. It is asked for when
     * the run has ended.
     *
     * @throws dev.millrace.data.MillraceException if the caller's transaction is still open and there is no other way in
     */
    default LedgerStore<?> apart() {
        return this;
    }

    /** Keeps the ledger of a pipeline none of whose consumers can. A plugin registers it. */
    @FunctionalInterface
    interface Fallback {
        /** The id of the connection on which such ledgers are kept. */
        String CONNECTION = "millrace";

        /** Nothing if the run's context has no such connection. */
        Optional<LedgerStore<?>> open(Run run);
    }
}
