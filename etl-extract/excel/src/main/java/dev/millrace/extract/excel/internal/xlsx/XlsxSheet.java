package dev.millrace.extract.excel.internal.xlsx;

import dev.millrace.data.Origin;
import dev.millrace.extract.excel.internal.pack.PlainXml;
import dev.millrace.extract.excel.internal.pack.XmlCursor;
import dev.millrace.extract.grid.CellRange;
import dev.millrace.extract.grid.GridRow;
import dev.millrace.extract.grid.Sheet;
import dev.millrace.extract.grid.SheetReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A tab of a workbook. One that holds a chart counts like any other, and has no rows. */
final class XlsxSheet implements Sheet {
    private final String document;
    private final String name;
    private final boolean hidden;
    private final Supplier<XmlCursor> part;
    private final Supplier<SheetReader> rows;
    private @Nullable List<CellRange> merged;

    XlsxSheet(String document, String name, boolean hidden, Supplier<XmlCursor> part, Supplier<SheetReader> rows) {
        this.document = document;
        this.name = name;
        this.hidden = hidden;
        this.part = part;
        this.rows = rows;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean hidden() {
        return hidden;
    }

    @Override
    public SheetReader read() {
        return rows.get();
    }

    @Override
    public Origin origin(GridRow row) {
        return Origin.ofSheet(document, name, row.number());
    }

    /** They stand after the cells, so they take a pass of their own. */
    @Override
    public List<CellRange> mergedRanges() {
        if (merged == null) {
            List<CellRange> ranges = new ArrayList<>();
            try (XmlCursor xml = part.get()) {
                while (findRanges(xml)) {
                    while (xml.nextChild("mergeCell")) {
                        String reference = xml.attribute("ref");
                        if (reference != null && reference.contains(":")) {
                            ranges.add(Address.range(reference, xml));
                        }
                        xml.skip();
                    }
                }
                xml.finish();
            }
            merged = List.copyOf(ranges);
        }
        return merged;
    }

    private static boolean findRanges(XmlCursor xml) {
        while (xml.nextChild()) {
            if (xml.name().equals("mergeCells")) {
                return true;
            }
            PlainXml rows = xml.name().equals("sheetData") ? xml.plain(List.of()) : null;
            while (rows != null) {
                rows = rows.take(rows::skipChild) ? rows : null;
            }
            xml.skip();
        }
        return false;
    }
}
