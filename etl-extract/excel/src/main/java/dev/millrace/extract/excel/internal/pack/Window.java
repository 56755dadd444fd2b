package dev.millrace.extract.excel.internal.pack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A part's bytes, shared by the XML parser and {@link PlainXml}. The parser reads them as a stream that pauses after one
 * start tag. Until it asks for more, whole elements can be taken out from under it, and it goes on after those.
 */
final class Window extends InputStream {
    /** Zeros follow the last byte. No XML holds one, so a scan stops there without watching for the end. */
    private static final int PADDING = 32;

    private static final int USUAL = 1 << 17;
    private static final int LARGEST = 1 << 20;

    byte[] bytes = new byte[USUAL + PADDING];
    int at;

    private final InputStream in;
    private int limit;
    private int pause;
    private boolean passed;
    private boolean ended;
    private @Nullable IOException failure;

    /** Pauses where the tag ends in which a name first occurs. */
    Window(InputStream in, String name) {
        this.in = in;
        fill();
        String start = new String(bytes, 0, limit, ISO_8859_1);
        int found = start.indexOf(name);
        pause = found < 0 ? 0 : start.indexOf('>', found) + 1;
        passed = pause == 0 || bytes[pause - 2] == '/';
    }

    /** How many bytes can be read without passing the pause. */
    int beforePause() {
        return passed ? Integer.MAX_VALUE : pause;
    }

    boolean isPaused() {
        return !passed && pause == 0;
    }

    /** Makes it likely that the next element is here in full. */
    void topUp() {
        if (limit - at < USUAL / 8) {
            fill();
        }
    }

    /** Brings more bytes into view, if there are any and there is room. */
    boolean widen() {
        int before = limit - at;
        if (!ended && before == bytes.length - PADDING && before < LARGEST) {
            bytes = Arrays.copyOf(bytes, 2 * before + PADDING);
        }
        fill();
        return limit - at > before;
    }

    /** A failure waits until the parser comes to it. */
    private void fill() {
        if (ended) {
            return;
        }
        System.arraycopy(bytes, at, bytes, 0, limit - at);
        limit -= at;
        at = 0;
        try {
            while (!ended && limit < bytes.length - PADDING) {
                int count = in.read(bytes, limit, bytes.length - PADDING - limit);
                limit += Math.max(count, 0);
                ended = count < 0;
            }
        } catch (IOException | RuntimeException e) {
            failure = e instanceof IOException checked ? checked : new IOException(e.getMessage(), e);
            ended = true;
        }
        Arrays.fill(bytes, limit, limit + PADDING, (byte) 0);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        passed |= pause == 0;
        if (at == limit) {
            if (failure != null) {
                throw failure;
            }
            return ended ? -1 : in.read(buffer, offset, length);
        }
        int count = Math.min(length, Math.min(limit - at, beforePause()));
        System.arraycopy(bytes, at, buffer, offset, count);
        at += count;
        pause -= passed ? 0 : count;
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
