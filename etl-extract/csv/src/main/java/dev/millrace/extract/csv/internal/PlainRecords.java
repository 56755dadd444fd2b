package dev.millrace.extract.csv.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.extract.grid.GridLimits;
import dev.millrace.run.Context;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The fast path for records: well-formed UTF-8, split as bytes. From the first record that is anything else, or is near
 * a limit, it leaves the text to a {@link RecordSplitter}, so that only that one judges and refuses.
 */
final class PlainRecords implements Records {
    private static final int BUFFER_BYTES = 1 << 17;
    private static final int NOT_PLAIN = -1;
    private static final Object[] BLANK = {};

    private final TextFile text;
    private final Dialect dialect;
    private final Context context;
    private final byte delimiter;
    private final byte quote;
    private final long maxFieldSize;
    private final long maxColumns;
    private final InputStream in;

    /** A line feed stands after the last byte, so that a scan needs no other check. */
    private final byte[] buffer = new byte[BUFFER_BYTES + 1];

    private Object[] fields = new Object[16];
    private @Nullable Records general;
    private long bufferOffset;
    private int position;
    private int limit;
    private int width;
    private int breaks;
    private long line = 1;
    private long recordLine;

    private PlainRecords(TextFile text, Dialect dialect, Context context) throws IOException {
        this.text = text;
        this.dialect = dialect;
        this.context = context;
        this.delimiter = (byte) dialect.delimiter();
        this.quote = (byte) dialect.quote();
        this.maxFieldSize = context.limit(GridLimits.MAX_FIELD_SIZE);
        this.maxColumns = context.limit(GridLimits.MAX_COLUMNS);
        this.in = text.bytes();
    }

    /** The fastest way to read a text. */
    static Records of(TextFile text, Dialect dialect, Context context) {
        boolean plain = text.charset().equals(UTF_8)
                && dialect.escape() == Dialect.NONE
                && isPlain(dialect.delimiter())
                && isPlain(dialect.quote());
        try {
            return plain ? new PlainRecords(text, dialect, context) : new RecordSplitter(text, dialect, context, 1);
        } catch (IOException e) {
            throw text.failed(e);
        }
    }

    private static boolean isPlain(int mark) {
        return mark > 0 && mark < 0x80 && !Dialect.endsLine(mark);
    }

    @Override
    public Object @Nullable [] next() {
        if (general != null) {
            return general.next();
        }
        int end = record();
        if (end == NOT_PLAIN && fill()) {
            end = record();
        }
        if (end == NOT_PLAIN) {
            general = new RecordSplitter(text.after(bufferOffset + position), dialect, context, line);
            return general.next();
        }
        position = end;
        recordLine = line;
        line += 1 + breaks;
        return width == 0 ? BLANK : Arrays.copyOf(fields, width);
    }

    /** Takes the fields of the record at the position, and gives where the next starts. */
    private int record() {
        width = 0;
        breaks = 0;
        int at = position;
        if (at >= limit) {
            return NOT_PLAIN;
        }
        if (!Dialect.endsLine(buffer[at])) {
            at--;
            do {
                at++;
                at = buffer[at] == quote ? quotedField(at + 1) : plainField(at);
            } while (at != NOT_PLAIN && buffer[at] == delimiter);
        }
        if (at == NOT_PLAIN || at >= limit || at - position > maxFieldSize || width > maxColumns) {
            return NOT_PLAIN;
        } else if (buffer[at] == '\r' && at + 1 < limit) {
            return buffer[at + 1] == '\n' ? at + 2 : at + 1;
        }
        return buffer[at] == '\n' ? at + 1 : NOT_PLAIN;
    }

    private int plainField(int start) {
        byte[] bytes = buffer;
        byte stop = delimiter;
        int seen = 0;
        int at = start;
        for (byte next = bytes[at]; next != stop && next != '\n' && next != '\r'; next = bytes[++at]) {
            seen |= next;
        }
        return add(decode(start, at, seen)) ? at : NOT_PLAIN;
    }

    private int quotedField(int start) {
        int seen = 0;
        boolean doubled = false;
        for (int at = start; at < limit; at++) {
            byte next = buffer[at];
            seen |= next;
            if (next == quote && buffer[at + 1] == quote) {
                doubled = true;
                at++;
            } else if (next == quote) {
                String value = decode(start, at, seen);
                return add(doubled && value != null ? undoubled(value) : value) ? at + 1 : NOT_PLAIN;
            } else if (next == '\n' || (next == '\r' && buffer[at + 1] != '\n')) {
                breaks++;
            }
        }
        return NOT_PLAIN;
    }

    private String undoubled(String value) {
        String one = String.valueOf((char) quote);
        return value.replace(one.repeat(2), one);
    }

    /** Null if a byte may be invalid. {@code seen} is the bytes or-ed together, so it is negative beyond ASCII. */
    private @Nullable String decode(int start, int end, int seen) {
        if (seen >= 0) {
            return new String(buffer, start, end - start, ISO_8859_1);
        }
        String value = new String(buffer, start, end - start, UTF_8);
        return value.indexOf('\uFFFD') < 0 ? value : null;
    }

    private boolean add(@Nullable String field) {
        if (field == null) {
            return false;
        }
        if (width == fields.length) {
            fields = Arrays.copyOf(fields, width * 2);
        }
        fields[width++] = field;
        return true;
    }

    private boolean fill() {
        int kept = limit - position;
        System.arraycopy(buffer, position, buffer, 0, kept);
        bufferOffset += position;
        position = 0;
        try {
            limit = kept + in.readNBytes(buffer, kept, BUFFER_BYTES - kept);
        } catch (IOException e) {
            throw text.failed(e);
        }
        buffer[limit] = '\n';
        return limit > kept;
    }

    @Override
    public long recordLine() {
        return general == null ? recordLine : general.recordLine();
    }

    @Override
    public boolean spansLines() {
        return general == null ? breaks > 0 : general.spansLines();
    }

    @Override
    public void close() {
        try (in) {
            if (general != null) {
                general.close();
            }
        } catch (IOException e) {
            throw text.failed(e);
        }
    }
}
