package dev.millrace.extract.excel.internal.cells;

import dev.millrace.data.MillraceException;
import dev.millrace.value.Cell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A workbook's texts by number, each a {@code String} or a {@link Cell.Superscripted}. The first few megabytes stay in
 * memory and the rest go to disk: texts are numbered as they first appear, so those that repeat most come early.
 */
public final class SharedStrings implements AutoCloseable {
    private static final long MEMORY = 4 << 20;
    private static final int OVERHEAD = 48;

    private final Supplier<Path> scratch;
    private final List<Object> held = new ArrayList<>();
    private long heldBytes;
    private @Nullable StringFile spilled;
    private @Nullable RepeatedStrings repeated;
    private int furthest;
    private int size;

    public SharedStrings(Supplier<Path> scratch) {
        this.scratch = scratch;
    }

    /** Adds the next text. All are added before the first is looked up. */
    public void add(Object text) {
        size++;
        if (heldBytes < MEMORY) {
            held.add(text);
            heldBytes += weight(text);
            return;
        }
        try {
            if (spilled == null) {
                spilled = new StringFile(scratch.get());
            }
            spilled.add(text);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    /** About how many bytes a text takes in memory. */
    static long weight(Object text) {
        return OVERHEAD
                + (text instanceof Cell.Superscripted rich ? 4L * rich.text().length() : 2L * ((String) text).length());
    }

    public int size() {
        return size;
    }

    /** The text with a number from 0 and below {@link #size}. */
    public Object get(int index) {
        if (index < held.size() || spilled == null) {
            return held.get(index);
        }
        Object text = repeated == null || index > furthest ? null : repeated.get(index);
        return text == null ? load(spilled, index) : text;
    }

    /** Most texts are wanted once, in their order, and are not worth keeping. */
    private Object load(StringFile file, int index) {
        try {
            Object text = file.get(index - held.size());
            if (index <= furthest) {
                repeated = repeated == null ? new RepeatedStrings() : repeated;
                repeated.put(index, text);
            }
            furthest = Math.max(furthest, index);
            return text;
        } catch (IOException e) {
            throw failed(e);
        }
    }

    @Override
    public void close() {
        try {
            if (spilled != null) {
                spilled.close();
            }
        } catch (IOException e) {
            throw failed(e);
        }
    }

    /** A full disk is no fault of the document's. */
    private static MillraceException failed(IOException cause) {
        return new MillraceException(
                "Cannot keep a workbook's texts in a temporary file: " + cause.getMessage(), cause);
    }
}
