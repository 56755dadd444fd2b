package dev.millrace.extract.excel.internal.xlsx;

import static dev.millrace.extract.excel.internal.xlsx.PlainValues.MOST_DIGITS;
import static dev.millrace.extract.excel.internal.xlsx.PlainValues.isDigit;

import dev.millrace.extract.excel.internal.cells.Decimals;
import dev.millrace.extract.excel.internal.pack.PlainAttributes;
import dev.millrace.extract.excel.internal.pack.PlainXml;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The cells of a row that {@link PlainXml} reads. Each has its value, or else a {@link CellValues.Written}. */
final class PlainCells {
    private static final int MOST_LETTERS = 3;

    private final PlainXml xml;
    private final CellValues values;
    private final PlainRichText inline;
    private final byte[] cell;
    private final byte[] value;
    private final byte[] formula;

    private int[] rows = new int[16];
    private int[] columns = new int[16];
    private int[] styles = new int[16];
    private Object[] contents = new Object[16];
    private int count;

    PlainCells(PlainXml xml, CellValues values) {
        this.xml = xml;
        this.values = values;
        inline = new PlainRichText(xml, "is");
        cell = xml.name("c");
        value = xml.name("v");
        formula = xml.name("f");
    }

    /** Leaves the row just entered, which has this name, unless it is not plain. */
    boolean read(byte[] row) {
        count = 0;
        // A new array is young, and so cheaper to store into.
        contents = new Object[contents.length];
        while (true) {
            if (count == contents.length) {
                grow();
            }
            int start = xml.position();
            int end = start >= 0 && cell.length == 1 ? readUsual(xml.bytes(), start) : -1;
            if (end >= 0) {
                xml.resumeAt(end);
            } else if (xml.leave(row)) {
                return true;
            } else if (!readAny()) {
                return false;
            }
            count++;
        }
    }

    private void grow() {
        rows = Arrays.copyOf(rows, count * 2);
        columns = Arrays.copyOf(columns, count * 2);
        styles = Arrays.copyOf(styles, count * 2);
        contents = Arrays.copyOf(contents, count * 2);
    }

    /** Reads the likes of {@code <c r="B7" s="1" t="s"><v>12</v></c>}, giving where it ends, or -1. */
    private int readUsual(byte[] in, int start) {
        if (in[start] != '<' || in[start + 1] != 'c' || !isAttribute(in, start + 2, 'r')) {
            return -1;
        }
        int at = readAddress(in, start + 6);
        if (at < 0 || in[at++] != '"') {
            return -1;
        }
        int style = 0;
        if (isAttribute(in, at, 's')) {
            at += 4;
            for (int last = at + MOST_DIGITS; at < last && isDigit(in[at]); at++) {
                style = style * 10 + in[at] - '0';
            }
            if (in[at++] != '"') {
                return -1;
            }
        }
        byte type = 'n';
        if (isAttribute(in, at, 't') && in[at + 5] == '"') {
            type = in[at + 4];
            at += 6;
        }
        if (in[at] != '>' || in[at + 1] != '<' || in[at + 2] != 'v' || in[at + 3] != '>') {
            return -1;
        }
        styles[count] = style;
        return readNumber(in, at + 4, type, style);
    }

    private int readNumber(byte[] in, int start, byte type, int style) {
        boolean negative = in[start] == '-';
        int first = negative ? start + 1 : start;
        int at = first;
        long digits = 0;
        for (; isDigit(in[at]); at++) {
            digits = digits * 10 + in[at] - '0';
        }
        int whole = at - first;
        int scale = 0;
        if (in[at] == '.') {
            for (at++; isDigit(in[at]); at++, scale++) {
                digits = digits * 10 + in[at] - '0';
            }
        }
        if (whole == 0
                || whole + scale > Decimals.MOST_DIGITS
                || !isEndTag(in, at, 'v')
                || !isEndTag(in, at + 4, 'c')) {
            return -1;
        }
        Object content;
        if (type == 'n') {
            double number = Decimals.nearest(digits, scale);
            content = values.number(negative ? -number : number, style);
        } else if (at - start != whole) {
            return -1;
        } else if (type == 's') {
            content = values.shared(digits);
        } else {
            content = (type == 'b' && whole == 1 && digits <= 1) ? digits == 1 : null;
        }
        if (content == null) {
            return -1;
        }
        contents[count] = content;
        return at + 8;
    }

    private static boolean isAttribute(byte[] in, int at, char name) {
        return in[at] == ' ' && in[at + 1] == name && in[at + 2] == '=' && in[at + 3] == '"';
    }

    private static boolean isEndTag(byte[] in, int at, char name) {
        return in[at] == '<' && in[at + 1] == '/' && in[at + 2] == name && in[at + 3] == '>';
    }

    /** Gives where it ends, or -1. */
    private int readAddress(byte[] in, int start) {
        int at = start;
        int column = 0;
        for (; in[at] >= 'A' && in[at] <= 'Z'; at++) {
            column = column * 26 + in[at] - 'A' + 1;
        }
        int letters = at - start;
        int row = 0;
        for (; isDigit(in[at]); at++) {
            row = row * 10 + in[at] - '0';
        }
        columns[count] = column;
        rows[count] = row;
        return letters <= MOST_LETTERS && at - start - letters <= MOST_DIGITS ? at : -1;
    }

    private boolean readAny() {
        if (!xml.enter(cell)) {
            return false;
        }
        PlainAttributes found = xml.attributes();
        columns[count] = 0;
        rows[count] = 0;
        styles[count] = PlainValues.integer(xml, PlainValues.STYLE);
        boolean addressed = !found.has(PlainValues.REFERENCE)
                || readAddress(xml.bytes(), found.start(PlainValues.REFERENCE)) == found.end(PlainValues.REFERENCE);
        return addressed
                && styles[count] >= 0
                && readChildren(Objects.requireNonNullElse(PlainValues.text(xml, PlainValues.TYPE), "n"));
    }

    private boolean readChildren(String type) {
        String stored = null;
        String calculated = null;
        Object text = null;
        while (!xml.leave(cell)) {
            @Nullable Object child = null;
            if (xml.enter(value)) {
                stored = xml.text(value);
                child = stored;
            } else if (inline.enter()) {
                text = inline.read();
                child = text;
            } else if (xml.enter(formula)) {
                child = xml.text(formula);
                calculated = "=" + child;
            }
            if (child == null) {
                return false;
            }
        }
        contents[count] = new CellValues.Written(type, styles[count], stored, calculated, text);
        return true;
    }

    int count() {
        return count;
    }

    /** As the cell's address has it, or 0. */
    int row(int index) {
        return rows[index];
    }

    /** As the cell's address has it, or 0. */
    int column(int index) {
        return columns[index];
    }

    int style(int index) {
        return styles[index];
    }

    Object content(int index) {
        return contents[index];
    }
}
