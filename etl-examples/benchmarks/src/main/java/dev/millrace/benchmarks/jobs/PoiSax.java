package dev.millrace.benchmarks.jobs;

import dev.millrace.benchmarks.data.Order;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackageAccess;
import org.apache.poi.ss.usermodel.Comment;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.xml.sax.InputSource;
import org.xml.sax.XMLReader;

/** POI's SAX handler, spared the formatting of numbers for display. */
final class PoiSax implements XSSFSheetXMLHandler.SheetContentsHandler {
    private final Consumer<Order> each;
    private final List<String> texts = new ArrayList<>();
    private final double[] numbers = new double[Order.COLUMNS.size()];
    private final DataFormatter keepingNumbers = new DataFormatter() {
        @Override
        public String formatRawCellContents(double value, int formatIndex, String format) {
            numbers[texts.size()] = value;
            return "";
        }
    };

    private PoiSax(Consumer<Order> each) {
        this.each = each;
    }

    static void read(String file, Consumer<Order> each) throws Exception {
        PoiSax rows = new PoiSax(each);
        try (OPCPackage book = OPCPackage.open(file, PackageAccess.READ)) {
            XSSFReader parts = new XSSFReader(book);
            XMLReader parser = XMLHelper.newXMLReader();
            parser.setContentHandler(new XSSFSheetXMLHandler(
                    parts.getStylesTable(), new ReadOnlySharedStringsTable(book), rows, rows.keepingNumbers, false));
            try (InputStream sheet = parts.getSheetsData().next()) {
                parser.parse(new InputSource(sheet));
            }
        }
    }

    @Override
    public void startRow(int row) {
        texts.clear();
    }

    @Override
    public void cell(String reference, String text, Comment comment) {
        texts.add(text);
    }

    @Override
    public void endRow(int row) {
        if (row > 0) {
            each.accept(new Order(
                    (long) numbers[0],
                    Serials.date(numbers[1]),
                    Serials.dateTime(numbers[2]),
                    texts.get(3),
                    texts.get(4),
                    texts.get(5),
                    (int) numbers[6],
                    BigDecimal.valueOf(Math.round(100 * numbers[7]), 2),
                    texts.get(8).equals("TRUE"),
                    texts.size() > 9 ? texts.get(9) : null));
        }
    }
}
