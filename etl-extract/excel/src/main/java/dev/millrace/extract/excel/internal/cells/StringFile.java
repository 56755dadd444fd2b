package dev.millrace.extract.excel.internal.cells;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.value.Cell;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Texts in a temporary file, in blocks of about 2 KB, so that a look-up costs one small read at most. It is not mapped
 * into memory, because Windows cannot delete a mapped file.
 *
 * <p>A text is its length and its UTF-8 bytes. A negative length announces a second text: the first one's plain form.
 */
final class StringFile implements Closeable {
    private static final int BLOCK_BYTES = 2048;
    private static final int CACHED_BLOCKS = 128;

    private final Path path;
    private final DataOutputStream out;
    private final RandomAccessFile in;
    private final @Nullable Block[] cache = new Block[CACHED_BLOCKS];
    private int[] firstIndexes = new int[256];
    private long[] offsets = new long[256];
    private int blocks;
    private int size;
    private long length;
    private Block last = new Block(-1, 0, ByteBuffer.allocate(0), new int[0]);

    private record Block(
            int number,
            int firstIndex,
            ByteBuffer bytes,
            @SuppressWarnings("ArrayRecordComponent") int[] starts) {}

    StringFile(Path path) throws IOException {
        this.path = path;
        this.out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(path.toFile()), 1 << 16));
        this.in = new RandomAccessFile(path.toFile(), "r");
    }

    void add(Object text) throws IOException {
        if (blocks == 0 || length - offsets[blocks - 1] >= BLOCK_BYTES) {
            if (blocks == offsets.length) {
                offsets = Arrays.copyOf(offsets, blocks * 2);
                firstIndexes = Arrays.copyOf(firstIndexes, blocks * 2);
            }
            offsets[blocks] = length;
            firstIndexes[blocks++] = size;
        }
        size++;
        if (text instanceof Cell.Superscripted rich) {
            byte[] whole = rich.text().getBytes(UTF_8);
            write(~whole.length, whole);
        }
        byte[] plain = (text instanceof Cell.Superscripted rich ? rich.plain() : (String) text).getBytes(UTF_8);
        write(plain.length, plain);
    }

    private void write(int header, byte[] bytes) throws IOException {
        out.writeInt(header);
        out.write(bytes);
        length += Integer.BYTES + bytes.length;
    }

    Object get(int index) throws IOException {
        if (index < last.firstIndex() || index >= last.firstIndex() + last.starts().length) {
            int found = Arrays.binarySearch(firstIndexes, 0, blocks, index);
            last = block(found >= 0 ? found : -found - 2);
        }
        ByteBuffer bytes = last.bytes();
        int start = last.starts()[index - last.firstIndex()];
        int header = bytes.getInt(start);
        return header >= 0
                ? text(bytes, start)
                : new Cell.Superscripted(text(bytes, start), text(bytes, start + Integer.BYTES + ~header));
    }

    private static String text(ByteBuffer bytes, int start) {
        int header = bytes.getInt(start);
        return new String(
                bytes.array(), bytes.arrayOffset() + start + Integer.BYTES, header < 0 ? ~header : header, UTF_8);
    }

    private Block block(int number) throws IOException {
        Block cached = cache[number % CACHED_BLOCKS];
        if (cached != null && cached.number() == number) {
            return cached;
        }
        boolean isLast = number == blocks - 1;
        ByteBuffer bytes = ByteBuffer.allocate((int) ((isLast ? length : offsets[number + 1]) - offsets[number]));
        out.flush();
        in.seek(offsets[number]);
        in.readFully(bytes.array());
        int[] starts = new int[(isLast ? size : firstIndexes[number + 1]) - firstIndexes[number]];
        for (int i = 0, at = 0; i < starts.length; i++) {
            starts[i] = at;
            if (bytes.getInt(at) < 0) {
                at += Integer.BYTES + ~bytes.getInt(at);
            }
            at += Integer.BYTES + bytes.getInt(at);
        }
        Block block = new Block(number, firstIndexes[number], bytes, starts);
        if (bytes.capacity() <= 2 * BLOCK_BYTES) {
            cache[number % CACHED_BLOCKS] = block;
        }
        return block;
    }

    @Override
    public void close() throws IOException {
        try (in) {
            out.close();
        } finally {
            Files.deleteIfExists(path);
        }
    }
}
