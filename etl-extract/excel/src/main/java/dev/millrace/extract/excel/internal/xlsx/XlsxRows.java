package dev.millrace.extract.excel.internal.xlsx;

import dev.millrace.data.DocumentException;
import dev.millrace.data.Origin;
import dev.millrace.extract.excel.internal.cells.Columns;
import dev.millrace.extract.excel.internal.cells.RowLooks;
import dev.millrace.extract.excel.internal.pack.PlainXml;
import dev.millrace.extract.excel.internal.pack.XmlCursor;
import dev.millrace.extract.grid.CellStyle;
import dev.millrace.extract.grid.GridLimits;
import dev.millrace.extract.grid.GridRow;
import dev.millrace.extract.grid.SheetReader;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a sheet's XML. A cell's own address wins over its row's, and a row is complete only when another
 * begins: writers leave addresses out, and split one row over several elements.
 */
final class XlsxRows implements SheetReader {
    private enum Place {
        IN_SHEET,
        IN_DATA,
        IN_ROW,
        IN_PLAIN_ROW,
        AT_END
    }

    private final XmlCursor xml;
    private final CellValues values;
    private final @Nullable RowLooks looks;
    private final List<CellStyle> styles;
    private final Origin sheet;
    private final long maxColumns;
    private final Columns columns = new Columns();

    private Place place = Place.IN_SHEET;
    private @Nullable GridRow complete;
    private long lastGiven;
    private @Nullable PlainRows plain;
    private int nextPlainCell;

    private @Nullable Object[] cells = new Object[16];
    private long row;
    private int column;
    private int width;
    private boolean hidden;
    private int outline;
    private boolean numbered;

    XlsxRows(XmlCursor xml, CellValues values, @Nullable List<CellStyle> styles, Origin sheet, long maxColumns) {
        this.xml = xml;
        this.values = values;
        this.styles = styles == null ? List.of() : styles;
        this.looks = styles == null ? null : new RowLooks(style(0));
        this.sheet = sheet;
        this.maxColumns = maxColumns;
    }

    @Override
    public @Nullable GridRow next() {
        while (complete == null && place != Place.AT_END) {
            switch (place) {
                case IN_SHEET -> findData();
                case IN_DATA -> startRow();
                case IN_PLAIN_ROW -> takeCells(Objects.requireNonNull(plain).cells());
                default -> readCell();
            }
        }
        GridRow next = complete;
        complete = null;
        return next;
    }

    private void findData() {
        if (!xml.nextChild()) {
            xml.finish();
            moveTo(0);
            place = Place.AT_END;
        } else if (xml.name().equals("sheetData")) {
            PlainXml bytes = values.wantsFormulas() ? null : xml.plain(PlainValues.NAMES);
            plain = bytes == null ? null : new PlainRows(bytes, values);
            place = Place.IN_DATA;
        } else if (xml.name().equals("cols")) {
            readColumns();
        } else {
            xml.skip();
        }
    }

    private void readColumns() {
        while (xml.nextChild("col")) {
            int first = xml.integer("min", 1);
            int last = xml.integer("max", first);
            if (xml.flag("hidden")) {
                columns.hide(first, last);
            }
            if (looks != null) {
                looks.columns(first, last, style(xml.integer("style", 0)));
            }
            columns.outline(first, last, xml.integer("outlineLevel", 0));
            xml.skip();
        }
    }

    private void startRow() {
        if (plain != null && plain.next()) {
            takeRow(plain);
            return;
        }
        plain = null;
        if (!xml.nextChild("row")) {
            place = Place.IN_SHEET;
            return;
        }
        enterRow(xml.integer("r", 0));
        if (looks != null && xml.flag("customFormat")) {
            looks.row(style(xml.integer("s", 0)));
        }
        hidden |= xml.flag("hidden");
        outline = Math.max(outline, xml.integer("outlineLevel", 0));
        place = Place.IN_ROW;
    }

    private void takeRow(PlainRows taken) {
        enterRow(taken.number());
        if (looks != null && taken.formatted()) {
            looks.row(style(taken.style()));
        }
        hidden |= taken.hidden();
        outline = Math.max(outline, taken.outline());
        nextPlainCell = 0;
        place = Place.IN_PLAIN_ROW;
    }

    private void enterRow(int number) {
        numbered = number > 0;
        if (number != row || !numbered) {
            moveTo(numbered ? number : row + 1);
            column = 0;
        }
    }

    private void readCell() {
        if (!xml.nextChild("c")) {
            place = Place.IN_DATA;
            return;
        }
        String reference = xml.attribute("r");
        Address address = reference == null ? Address.NONE : Address.of(reference, xml);
        enterCell(address.row(), address.column());
        if (looks != null) {
            looks.cells(column, column, style(xml.integer("s", 0)));
        }
        Object value = values.read(xml, row, column);
        if (value != null) {
            put(value);
        }
    }

    private void takeCells(PlainCells taken) {
        while (complete == null && nextPlainCell < taken.count()) {
            int index = nextPlainCell++;
            enterCell(taken.row(index), taken.column(index));
            if (looks != null) {
                looks.cells(column, column, style(taken.style(index)));
            }
            Object content = taken.content(index);
            Object value = content instanceof CellValues.Written written ? values.value(xml, written) : content;
            if (value != null) {
                put(value);
            }
        }
        place = nextPlainCell < taken.count() ? Place.IN_PLAIN_ROW : Place.IN_DATA;
    }

    /** A half of the address that the cell lacks is 0. */
    private void enterCell(long ownRow, int ownColumn) {
        column = ownColumn > 0 ? ownColumn : column + 1;
        if (ownRow > 0 && ownRow != row) {
            if (numbered || width > 0) {
                moveTo(ownRow);
            } else {
                row = ownRow;
            }
        }
    }

    private void put(Object value) {
        if (column > maxColumns) {
            throw refusal(GridLimits.MAX_COLUMNS.passed(maxColumns) + ".");
        }
        if (row <= lastGiven) {
            throw refusal("is stored after row " + lastGiven + ". Open the workbook and save it again.");
        }
        if (column > cells.length) {
            cells = Arrays.copyOf(cells, Math.max(column, cells.length * 2));
        }
        cells[column - 1] = value;
        width = Math.max(width, column);
    }

    /** Ends the row in hand. An empty one is given only if it is hidden, since a merged range may yet fill it. */
    private void moveTo(long next) {
        if (width > 0 || (hidden && row > lastGiven)) {
            GridRow ended = GridRow.of(row, Arrays.copyOf(cells, width));
            ended = hidden ? ended.asHidden() : ended;
            ended = looks == null ? ended : ended.withStyles(looks.styles(width));
            complete = outline > 0 ? ended.withOutline(outline) : ended;
            lastGiven = row;
            Arrays.fill(cells, 0, width, null);
        }
        if (looks != null) {
            looks.endRow();
        }
        row = next;
        width = 0;
        hidden = false;
        outline = 0;
    }

    private CellStyle style(int index) {
        return index >= 0 && index < styles.size() ? styles.get(index) : CellStyle.NONE;
    }

    private DocumentException refusal(String reason) {
        String cell = new Origin(sheet.document(), sheet.sheet(), sheet.unit(), row, column).place();
        return new DocumentException(sheet.document(), "the cell " + cell + " " + reason);
    }

    @Override
    public boolean columnHidden(int number) {
        return columns.hidden(number);
    }

    @Override
    public int columnOutline(int number) {
        return columns.outline(number);
    }

    @Override
    public void close() {
        xml.close();
    }
}
