package dev.millrace.spi;

import java.util.List;
import java.util.Set;

/** A place in one run. */
public interface BoundPlace extends AutoCloseable {
    /** What is looked for and where, for the message when nothing is found. It holds no secret. */
    String sought();

    /** The parts that are there now, in the order in which to load them. Looking changes nothing. */
    List<Part> list();

    /**
     * Makes a part's bytes local. The part may have been listed by another run, or on another machine.
     *
     * @throws PartUnavailableException if it is gone, or not whole yet
     */
    Contents fetch(Part part, Visit visit);

    /** Whether a listed part is still there and its sender has finished it. Asking downloads and changes nothing. */
    default boolean isReady(Part part, Visit visit) {
        return true;
    }

    /** {@link Need#ACKNOWLEDGE} if it moves, deletes or marks what is loaded; {@link Need#SET_ASIDE} if what is bogus. */
    default Set<Need> needs() {
        return Set.of();
    }

    /** See {@link BoundProducer#hasPutAway}. */
    default boolean hasPutAway(Part part) {
        return false;
    }

    /** See {@link BoundProducer#acknowledge}. */
    default Acknowledgement acknowledge(Receipt receipt, Visit visit) {
        return Acknowledgement.DONE;
    }

    @Override
    default void close() {}
}
