package dev.millrace.extract.excel.internal.cells;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Spilled texts that were wanted again, by their number. When it is full it starts afresh. */
final class RepeatedStrings {
    private static final long MEMORY = 8 << 20;

    /** More than texts of the least size can fill. */
    private static final int SLOT_BITS = 18;

    private static final int MASK = (1 << SLOT_BITS) - 1;

    private final int[] numbers = new int[MASK + 1];
    private final @Nullable Object[] texts = new Object[MASK + 1];
    private long bytes;

    @Nullable
    Object get(int number) {
        return texts[slot(number)];
    }

    void put(int number, Object text) {
        long size = SharedStrings.weight(text);
        if (bytes + size > MEMORY) {
            Arrays.fill(texts, null);
            bytes = 0;
        }
        int slot = slot(number);
        numbers[slot] = number;
        texts[slot] = text;
        bytes += size;
    }

    private int slot(int number) {
        int slot = (number * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
        while (texts[slot] != null && numbers[slot] != number) {
            slot = (slot + 1) & MASK;
        }
        return slot;
    }
}
