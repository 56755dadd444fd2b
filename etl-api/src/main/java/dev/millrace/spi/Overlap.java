package dev.millrace.spi;

/**
 * A transaction that writes a part before its turn, without the pipeline's lock, as the engine sees it. It is used by
 * one thread at a time.
 */
public interface Overlap {
    /** The ledger as it is committed at each moment. Nothing may be written to it before the lock is held. */
    Ledger ledger();

    /** Takes the pipeline's lock until the transaction ends, unless that would mean waiting. */
    boolean tryLock();

    /** Whether another transaction waits for this one to end. */
    boolean holdsUpOthers();

    /** Whether the store has refused a row, which it might have taken after the earlier parts' rows. */
    boolean hasRefusedRows();
}
