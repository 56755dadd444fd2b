package dev.millrace.internal.engine;

import dev.millrace.data.MillraceException;
import dev.millrace.spi.Acknowledgement;
import dev.millrace.spi.CommitUnknownException;
import dev.millrace.spi.Ledger;
import dev.millrace.spi.LedgerStore;
import dev.millrace.spi.Need;
import dev.millrace.spi.Overlap;
import dev.millrace.spi.Part;
import dev.millrace.spi.Receipt;
import dev.millrace.spi.Run;
import dev.millrace.spi.Transaction;
import dev.millrace.spi.Visit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** The engine's dealings with the ledger and with acknowledgements. With no ledger it only sets bogus parts aside. */
final class Books {
    private final Protocol protocol;
    private final List<BoundFlow> flows;
    private final Run run;
    private final Visit plain;
    private final Set<String> postponed = new HashSet<>();
    private final Set<String> moreWaiting = new HashSet<>();
    private boolean settledAny;

    Books(Protocol protocol, List<BoundFlow> flows, Run run, Consumer<String> warnings) {
        this.protocol = protocol;
        this.flows = flows;
        this.run = run;
        this.plain = Visit.toLook(warnings);
    }

    /** Starts a transaction as the protocol has it: locks, finishes what is pending, and takes up the cursors. */
    Optional<Ledger> open(Transactions transactions) {
        Optional<Ledger> ledger = protocol.ledgers().map(ledgers -> lock(ledgers, transactions));
        ledger.ifPresent(locked -> {
            if (protocol.acknowledges()) {
                settle(locked);
            }
            flows.forEach(flow -> flow.cursor().ifPresent(cursor -> cursor.resume(locked)));
        });
        return ledger;
    }

    /** Starts a transaction without the lock. Unlike the other methods, this may be called from any thread. */
    Overlap overlap(Transactions transactions) {
        return overlap(protocol.ledgers().orElseThrow(), transactions);
    }

    private <T extends Transaction> Overlap overlap(LedgerStore<T> ledgers, Transactions transactions) {
        return ledgers.overlap(transactions.join(ledgers.store()), run);
    }

    /** Does something under the lock, in a transaction of its own. */
    <T> T locked(Function<Optional<Ledger>, T> work) {
        try (Transactions transactions = new Transactions()) {
            T result = work.apply(open(transactions));
            if (protocol.purpose() == Purpose.LOAD) {
                // All that such a transaction does is done again if it was lost.
                transactions.commit(
                        unknown -> Journal.LOG.debug("The commit of acknowledgements got no answer", unknown));
            }
            return result;
        }
    }

    /** Finishes the pending acknowledgements, and has the producers set bogus parts aside. */
    void acknowledge(Map<Receipt, BoundFlow> bogus) {
        if (protocol.acknowledges()
                && (!bogus.isEmpty() || flows.stream().anyMatch(flow -> flow.needs(Need.ACKNOWLEDGE)))) {
            locked(ledger -> {
                bogus.forEach((receipt, flow) -> acknowledge(flow, receipt));
                return ledger;
            });
        }
    }

    /** Whether another delivery has been found under a part since this was last asked. */
    boolean takeMoreWaiting(Part part) {
        return moreWaiting.remove(part.id());
    }

    /** Whether this run has finished an acknowledgement, which may be why there is no part. */
    boolean settledAny() {
        return settledAny;
    }

    /**
     * Asks the ledger about a commit that got no answer.
     *
     * @throws MillraceException unless it happened
     */
    void confirm(String commit, CommitUnknownException unknown) {
        LedgerStore<?> ledgers = protocol.ledgers().orElseThrow(() -> unknown);
        boolean happened;
        try (Transactions transactions = new Transactions()) {
            happened = lock(ledgers, transactions).containsCommit(commit);
        } catch (MillraceException e) {
            throw new MillraceException(
                    "The commit got no answer, and the ledger could not be asked about it. It is safe to run"
                            + " again, since the ledger knows. " + e.getMessage(),
                    unknown);
        }
        if (!happened) {
            throw new MillraceException(
                    "The connection was lost in the commit, and the ledger shows that nothing of it was stored. Run again.",
                    unknown.getCause());
        }
    }

    private <T extends Transaction> Ledger lock(LedgerStore<T> ledgers, Transactions transactions) {
        return ledgers.lock(transactions.join(ledgers.store()), run);
    }

    private void settle(Ledger ledger) {
        List<BoundFlow> able =
                flows.stream().filter(flow -> flow.needs(Need.ACKNOWLEDGE)).toList();
        for (Ledger.Entry entry : able.isEmpty() ? List.<Ledger.Entry>of() : ledger.pending()) {
            BoundFlow flow = able.stream()
                    .filter(each -> each.name().equals(entry.entity()))
                    .findFirst()
                    .orElse(able.get(0));
            if (!postponed.contains(entry.receipt().part().id()) && acknowledge(flow, entry.receipt())) {
                ledger.acknowledged(entry);
                settledAny = true;
            }
        }
    }

    private boolean acknowledge(BoundFlow flow, Receipt receipt) {
        Acknowledgement answer = flow.producer().acknowledge(receipt, plain);
        if (answer == Acknowledgement.MORE_WAITING) {
            moreWaiting.add(receipt.part().id());
        } else if (answer == Acknowledgement.POSTPONED) {
            postponed.add(receipt.part().id());
        }
        return answer != Acknowledgement.POSTPONED;
    }
}
