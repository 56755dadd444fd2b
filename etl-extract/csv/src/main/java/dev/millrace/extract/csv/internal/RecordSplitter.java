package dev.millrace.extract.csv.internal;

import dev.millrace.data.DocumentException;
import dev.millrace.extract.grid.GridLimits;
import dev.millrace.run.Context;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Finds where each field and record ends. It looks at a character once, and holds only the field that it is in. */
final class RecordSplitter implements Records {
    private static final int END = -1;
    private static final Object[] BLANK = {};
    private static final String DOS_END_OF_FILE = "\u001A";

    private final TextFile text;
    private final StrictDecoder decoder;
    private final Dialect dialect;
    private final FieldDecoder fieldDecoder;
    private final long maxFieldSize;
    private final long maxColumns;

    private char[] buffer = new char[1 << 16];
    private int fieldStart;
    private int position;
    private int limit;
    /** The characters of this field that are its quoting and not its value. */
    private int markup;

    private Object[] fields = new Object[16];
    private int width;
    private long line;
    private long recordLine;
    private long openQuoteLine;
    private boolean spansLines;

    RecordSplitter(TextFile text, Dialect dialect, Context context, long firstLine) {
        this.line = firstLine;
        this.text = text;
        this.dialect = dialect;
        this.fieldDecoder = new FieldDecoder(dialect);
        this.maxFieldSize = Math.min(context.limit(GridLimits.MAX_FIELD_SIZE), 1 << 28);
        this.maxColumns = context.limit(GridLimits.MAX_COLUMNS);
        try {
            this.decoder = new StrictDecoder(text);
        } catch (IOException e) {
            throw text.failed(e);
        }
    }

    @Override
    public Object @Nullable [] next() {
        recordLine = line;
        spansLines = false;
        width = 0;
        startField();
        int c = peek();
        if (c == END) {
            return null;
        }
        if (Dialect.endsLine(c)) {
            passLineBreak();
            return BLANK;
        }
        while (true) {
            add(c == dialect.quote() ? quotedField() : plainField());
            startField();
            c = peek();
            if (c != dialect.delimiter()) {
                break;
            }
            position++;
            startField();
            c = peek();
        }
        spansLines = line > recordLine;
        if (c != END) {
            passLineBreak();
        } else if (width == 1 && fields[0].equals(DOS_END_OF_FILE)) {
            return null;
        }
        return Arrays.copyOf(fields, width);
    }

    /** Passes over a line of a known length, whatever quotes it has. */
    Records afterLineOf(int length) {
        try {
            for (int i = 0; i < length && peek() != END; i++) {
                position++;
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        line++;
        return this;
    }

    @Override
    public long recordLine() {
        return recordLine;
    }

    @Override
    public boolean spansLines() {
        return spansLines;
    }

    /** The whole fields of the last record, even of one that was refused. */
    int width() {
        return width;
    }

    private void startField() {
        fieldStart = position;
        markup = 0;
    }

    private String plainField() {
        while (scanTo(dialect.delimiter()) == dialect.escape()) {
            passEscape();
        }
        String raw = taken(0, 0);
        return markup == 0 ? raw : fieldDecoder.unescaped(raw);
    }

    private String quotedField() {
        long opened = line;
        openQuoteLine = opened;
        position++;
        markup = 2;
        while (true) {
            int c = scanTo(dialect.quote());
            if (c == END) {
                throw refusal("the quote that opens on line " + opened + " is never closed.");
            } else if (c == dialect.escape()) {
                passEscape();
            } else if (c != dialect.quote()) {
                passLineBreak();
            } else {
                position++;
                if (peek() != c) {
                    break;
                }
                position++;
                markup++;
            }
        }
        openQuoteLine = 0;
        String value = markup == 2 ? taken(1, 1) : fieldDecoder.unquoted(taken(0, 0));
        int c = peek();
        while ((c == ' ' || c == '\t') && c != dialect.delimiter()) {
            position++;
            c = peek();
        }
        if (c == END || c == dialect.delimiter() || Dialect.endsLine(c)) {
            return value;
        }
        // Text goes on after the quotes, as in `"Big" pipe`. They are ordinary, unless they hide where a field ends.
        if (line > opened || dialect.mightSplit(value)) {
            throw refusal("the quote that opens on line " + opened + " is not closed: the next quote, on line " + line
                    + ", stands in the middle of a field. Close it, or double a quote that is part of the text.");
        }
        markup = 0;
        return plainField();
    }

    /** Moves to the next line break, escape or given character, and gives it. */
    private int scanTo(int stop) {
        int escape = dialect.escape();
        do {
            char[] chars = buffer;
            for (int i = position, end = limit; i < end; i++) {
                char c = chars[i];
                if (c == stop || c == escape || c == '\n' || c == '\r') {
                    position = i;
                    return c;
                }
            }
            position = limit;
        } while (fill());
        return END;
    }

    private void passEscape() {
        position++;
        int c = peek();
        if (Dialect.endsLine(c)) {
            markup++;
            passLineBreak();
        } else if (dialect.isSpecial(c)) {
            markup++;
            position++;
        }
    }

    private void passLineBreak() {
        line++;
        if (buffer[position++] == '\r' && peek() == '\n') {
            position++;
        }
    }

    private String taken(int before, int after) {
        checkFieldSize();
        int length = position - fieldStart - before - after;
        return length == 0 ? "" : new String(buffer, fieldStart + before, length);
    }

    private void add(String field) {
        if (width >= maxColumns) {
            throw refusal("line " + recordLine + " " + GridLimits.MAX_COLUMNS.passed(maxColumns) + ".");
        }
        if (width == fields.length) {
            fields = Arrays.copyOf(fields, width * 2);
        }
        fields[width++] = field;
    }

    private int peek() {
        return position < limit || fill() ? buffer[position] : END;
    }

    private boolean fill() {
        checkFieldSize();
        int kept = limit - fieldStart;
        if (buffer.length - limit < 1024) {
            char[] target = kept > buffer.length / 2 ? new char[buffer.length + buffer.length / 2] : buffer;
            System.arraycopy(buffer, fieldStart, target, 0, kept);
            buffer = target;
            position -= fieldStart;
            limit = kept;
            fieldStart = 0;
        }
        try {
            int count = decoder.read(buffer, limit);
            limit += Math.max(count, 0);
            return count > 0;
        } catch (CharacterCodingException e) {
            throw refusal("line " + line + " has a byte (0x"
                    + HexFormat.of().withUpperCase().toHexDigits(decoder.nextByte()) + ") that is not valid "
                    + text.charset().name() + ". Set encoding to the one that the file is in.");
        } catch (IOException e) {
            throw text.failed(e);
        }
    }

    private void checkFieldSize() {
        if (position - fieldStart - markup > maxFieldSize) {
            String passed = GridLimits.MAX_FIELD_SIZE.passed(maxFieldSize);
            throw refusal(
                    openQuoteLine > 0
                            ? "the quote that opens on line " + openQuoteLine + " is not closed before its field "
                                    + passed + "."
                            : "field " + (width + 1) + " of line " + recordLine + " " + passed + ".");
        }
    }

    private DocumentException refusal(String reason) {
        return new DocumentException(text.document().name(), reason);
    }

    @Override
    public void close() {
        try {
            decoder.close();
        } catch (IOException e) {
            throw text.failed(e);
        }
    }
}
