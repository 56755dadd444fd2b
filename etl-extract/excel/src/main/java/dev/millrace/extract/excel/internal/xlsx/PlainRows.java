package dev.millrace.extract.excel.internal.xlsx;

import dev.millrace.extract.excel.internal.pack.PlainXml;
import java.util.function.BooleanSupplier;

/** A sheet's rows, for as long as {@link PlainXml} can read them. Reading one changes nothing but the row in hand. */
final class PlainRows {
    private final PlainXml xml;
    private final PlainCells cells;
    private final byte[] row;
    private final BooleanSupplier reading = this::read;

    private int number;
    private int style;
    private int outline;
    private boolean hidden;
    private boolean formatted;

    PlainRows(PlainXml xml, CellValues values) {
        this.xml = xml;
        this.cells = new PlainCells(xml, values);
        this.row = xml.name("row");
    }

    /** Takes the next row, or leaves all the rest to the cursor and gives false. */
    boolean next() {
        return xml.take(reading);
    }

    private boolean read() {
        if (!xml.enter(row)) {
            return false;
        }
        number = PlainValues.integer(xml, PlainValues.REFERENCE);
        style = PlainValues.integer(xml, PlainValues.STYLE);
        outline = PlainValues.integer(xml, PlainValues.OUTLINE_LEVEL);
        hidden = PlainValues.flag(xml, PlainValues.HIDDEN);
        formatted = PlainValues.flag(xml, PlainValues.CUSTOM_FORMAT);
        return (number | style | outline) >= 0 && cells.read(row);
    }

    /** 0 if it has none. */
    int number() {
        return number;
    }

    /** Whether its {@link #style} applies. */
    boolean formatted() {
        return formatted;
    }

    int style() {
        return style;
    }

    int outline() {
        return outline;
    }

    boolean hidden() {
        return hidden;
    }

    PlainCells cells() {
        return cells;
    }
}
