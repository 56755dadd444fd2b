package dev.millrace.extract.excel.internal.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the children of one element straight from their bytes, for as long as they are the plain XML that spreadsheet
 * programs write. It refuses nothing: the first child that it doesn't know, and all that follows, is left to the {@link
 * XmlCursor} that it came from.
 */
public final class PlainXml {
    private static final int DEEPEST = 8;

    private final Window window;
    private final String prefix;
    private final byte[] prefixBytes;
    private final PlainAttributes attributes;
    private final long longest;
    private byte[] bytes;
    private int at;
    private boolean inEmptyTag;

    PlainXml(Window window, String prefix, PlainAttributes attributes, long longest) {
        this.window = window;
        this.prefix = prefix.isEmpty() ? "" : prefix + ":";
        this.prefixBytes = this.prefix.getBytes(UTF_8);
        this.attributes = attributes;
        this.longest = longest;
        this.bytes = window.bytes;
    }

    /** An element's name as it is written here. */
    public byte[] name(String localName) {
        return (prefix + localName).getBytes(UTF_8);
    }

    /**
     * Takes the next child whole or not at all. After false, only the cursor may be used.
     *
     * @param child reads it and tells whether it could; it may be called again with more bytes in view
     */
    public boolean take(BooleanSupplier child) {
        window.topUp();
        do {
            bytes = window.bytes;
            at = window.at;
            inEmptyTag = false;
            if (child.getAsBoolean()) {
                // No text in it can then be past the limit.
                boolean within = at - window.at <= longest;
                window.at = within ? at : window.at;
                return within;
            }
        } while (window.widen());
        return false;
    }

    /** Enters the next child if it has this name. */
    public boolean enter(byte[] name) {
        int start = afterSpace(bytes, at);
        return !inEmptyTag
                && bytes[start] == '<'
                && startsWith(bytes, start + 1, name)
                && finishTag(start + 1 + name.length);
    }

    private boolean finishTag(int afterName) {
        int end = attributes.read(bytes, afterName);
        if (end < 0 || bytes[bytes[end] == '/' ? end + 1 : end] != '>') {
            return false;
        }
        inEmptyTag = bytes[end] == '/';
        at = end + (inEmptyTag ? 2 : 1);
        return true;
    }

    /** Leaves the current element, which has this name, if nothing more is in it. */
    public boolean leave(byte[] name) {
        if (inEmptyTag) {
            inEmptyTag = false;
            return true;
        }
        int start = afterSpace(bytes, at);
        if (bytes[start] != '<'
                || bytes[start + 1] != '/'
                || !startsWith(bytes, start + 2, name)
                || bytes[start + 2 + name.length] != '>') {
            return false;
        }
        at = start + 3 + name.length;
        return true;
    }

    /** Leaves the current element, which has this name, giving its text; null if more than plain text is in it. */
    public @Nullable String text(byte[] name) {
        String text = inEmptyTag ? "" : characters();
        return text != null && leave(name) ? text : null;
    }

    private @Nullable String characters() {
        byte[] in = bytes;
        int from = at;
        int end = from;
        boolean marked = false;
        for (byte b = in[end]; b != '<'; b = in[++end]) {
            if (b == '&' || b == '>' || b == '\r') {
                marked = true;
            } else if ((b & 0xFF) < ' ' && b != '\n' && b != '\t') {
                return null;
            }
        }
        at = end;
        String text = PlainText.decoded(in, from, end);
        return marked && text != null ? PlainText.resolved(text) : text;
    }

    /** Passes over the next child, unless its name starts with a capital, as those of alternative content do. */
    public boolean skipChild() {
        return skipChild(0);
    }

    private boolean skipChild(int depth) {
        int start = afterSpace(bytes, at) + 1;
        if (inEmptyTag || depth == DEEPEST || bytes[start - 1] != '<' || !startsWith(bytes, start, prefixBytes)) {
            return false;
        }
        int local = start + prefixBytes.length;
        int end = local;
        while (end - local < Long.SIZE && isLetter(end == local ? bytes[end] : bytes[end] | 0x20)) {
            end++;
        }
        if (end == local || !finishTag(end)) {
            return false;
        }
        byte[] name = Arrays.copyOfRange(bytes, start, end);
        while (!leave(name)) {
            if (bytes[at] == '<' ? !skipChild(depth + 1) : characters() == null) {
                return false;
            }
        }
        return true;
    }

    /** Those of the element just entered. */
    public PlainAttributes attributes() {
        return attributes;
    }

    /** The bytes in view. A zero follows them, and then room for a tag. */
    public byte[] bytes() {
        return bytes;
    }

    /** Where the next child may begin, or -1 if the current element has none. */
    public int position() {
        return inEmptyTag ? -1 : at;
    }

    /** Goes on after children that the caller has read from the bytes. */
    public void resumeAt(int position) {
        at = position;
    }

    private static boolean isLetter(int b) {
        return b >= 'a' && b <= 'z';
    }

    static int afterSpace(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] <= ' ' && (bytes[at] == ' ' || bytes[at] == '\n' || bytes[at] == '\r' || bytes[at] == '\t')) {
            at++;
        }
        return at;
    }

    static boolean startsWith(byte[] bytes, int from, byte[] wanted) {
        for (int i = 0; i < wanted.length; i++) {
            if (bytes[from + i] != wanted[i]) {
                return false;
            }
        }
        return true;
    }
}
