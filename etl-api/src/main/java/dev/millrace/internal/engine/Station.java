package dev.millrace.internal.engine;

import dev.millrace.data.BadRow;
import dev.millrace.run.Count;
import dev.millrace.spi.Report;
import java.util.function.Consumer;

/** One place on a flow's way, with the counts of the rows that reached it. */
class Station implements Report {
    final Counter counter = new Counter();
    private final Journal journal;
    private final Consumer<BadRow> rejects;

    Station(Journal journal, Consumer<BadRow> rejects) {
        this.journal = journal;
        this.rejects = rejects;
    }

    @Override
    public void reject(BadRow row) {
        counter.add(Count.REJECTED, 1);
        rejects.accept(row);
    }

    @Override
    public void count(Count what, long rows) {
        counter.add(what, rows);
    }

    @Override
    public void leftOut(String why, long rows) {
        journal.leftOut(why, rows);
    }

    @Override
    public void unreadColumn(String name) {
        journal.unreadColumn(name);
    }

    @Override
    public void storedForGood() {
        journal.storedForGood();
    }

    @Override
    public void warn(String warning) {
        journal.warn(warning);
    }
}
