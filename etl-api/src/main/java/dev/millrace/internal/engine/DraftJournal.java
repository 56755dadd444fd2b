package dev.millrace.internal.engine;

import dev.millrace.data.BadRow;
import dev.millrace.run.PartResult;
import dev.millrace.spi.Part;
import dev.millrace.spi.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Holds back what a draft has to tell, so that the run hears of each part once, in order, on its own thread. */
final class DraftJournal extends Journal {
    /** A row that is set aside takes two. */
    private static final int MOST_NOTES = 2000;

    private final Journal journal;
    private final List<Runnable> notes = new ArrayList<>();
    private boolean released;
    private boolean overflowed;

    DraftJournal(Journal journal, Run run) {
        super(run);
        this.journal = journal;
    }

    /** Whether notes were dropped, so that the draft is of no use. */
    boolean hasOverflowed() {
        return overflowed;
    }

    /** Tells all that was held back, and from now on passes everything on. */
    void release(Part part) {
        released = true;
        notes.forEach(Runnable::run);
        notes.clear();
        journal.addReading(this);
        journal.progress(part);
    }

    private void note(Runnable note) {
        if (released) {
            note.run();
        } else if (notes.size() < MOST_NOTES) {
            notes.add(note);
        } else {
            overflowed = true;
        }
    }

    @Override
    void progress(Part part) {
        // It is told once, at the release.
    }

    @Override
    void partStarted(Part part) {
        note(() -> journal.partStarted(part));
    }

    @Override
    void partEnded(Part part, PartResult.Status status, @Nullable String reason) {
        note(() -> journal.partEnded(part, status, reason));
    }

    @Override
    void bad(BadRow row) {
        note(() -> journal.bad(row));
    }

    @Override
    void setAside(BadRow row) {
        note(() -> journal.setAside(row));
    }

    @Override
    void warn(String text) {
        note(() -> journal.warn(text));
    }

    @Override
    void committed(Counter upstream, Counter arrived, List<Map.Entry<String, Counter>> written) {
        note(() -> journal.committed(upstream, arrived, written));
    }

    @Override
    void partsCommitted() {
        note(journal::partsCommitted);
    }

    @Override
    void loaded(String part, Map<String, OptionalLong> rows) {
        note(() -> journal.loaded(part, rows));
    }
}
