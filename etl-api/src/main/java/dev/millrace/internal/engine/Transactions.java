package dev.millrace.internal.engine;

import dev.millrace.spi.CommitUnknownException;
import dev.millrace.spi.Store;
import dev.millrace.spi.Transaction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The transactions of one unit of work: one for each store that a consumer joins. */
final class Transactions implements AutoCloseable {
    private final Map<Store<?>, Transaction> open = new LinkedHashMap<>();
    private final Map<Store<?>, WriterStation> firstWriters = new LinkedHashMap<>();
    private final Resources resources = new Resources();
    private boolean marked;

    @SuppressWarnings("unchecked") // equal stores begin the same kind of transaction
    <T extends Transaction> T join(Store<T> store) {
        Transaction transaction = open.get(store);
        if (transaction == null) {
            transaction = resources.add(store.begin());
            open.put(store, transaction);
            if (marked) {
                transaction.mark();
            }
        }
        return (T) transaction;
    }

    <T extends Transaction> T joinAs(WriterStation writer, Store<T> store) {
        T transaction = join(store);
        if (!firstWriters.computeIfAbsent(store, unused -> writer).equals(writer)) {
            transaction.share();
        }
        return transaction;
    }

    boolean hasJoined(Store<?> store) {
        return open.containsKey(store);
    }

    void mark() {
        marked = true;
        open.values().forEach(Transaction::mark);
    }

    void rollbackToMark() {
        if (marked) {
            open.values().forEach(Transaction::rollbackToMark);
        }
    }

    /**
     * The first store commits last: it is the one whose commit means that the work is done.
     *
     * @param confirm asked when that commit got no answer; it returns if the commit happened, and throws if not
     */
    void commit(Consumer<CommitUnknownException> confirm) {
        List<Transaction> order = new ArrayList<>(open.values());
        Collections.reverse(order);
        for (int i = 0; i < order.size(); i++) {
            try {
                order.get(i).commit();
            } catch (CommitUnknownException e) {
                if (i < order.size() - 1) {
                    throw e;
                }
                close();
                confirm.accept(e);
            } catch (RuntimeException e) {
                if (i == 0) {
                    throw e;
                }
                throw new PartlyCommitted(e);
            }
        }
    }

    @Override
    public void close() {
        resources.close();
    }
}
