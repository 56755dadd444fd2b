package dev.millrace.benchmarks.data;

import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes orders as Excel does: texts as shared strings, dates as styled numbers, and no cell for a null. */
final class XlsxFile {
    private static final String SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
    private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006";
    private static final String RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String TYPES =
            """
            <Types xmlns="%1$s/content-types">\
            <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>\
            <Override PartName="/xl/workbook.xml" ContentType="%2$s.sheet.main+xml"/>\
            <Override PartName="/xl/worksheets/sheet1.xml" ContentType="%2$s.worksheet+xml"/>\
            <Override PartName="/xl/sharedStrings.xml" ContentType="%2$s.sharedStrings+xml"/>\
            <Override PartName="/xl/styles.xml" ContentType="%2$s.styles+xml"/>\
            </Types>""".formatted(PACKAGE, "application/vnd.openxmlformats-officedocument.spreadsheetml");
    private static final String ROOT_RELATIONS = """
            <Relationships xmlns="%s/relationships">\
            <Relationship Id="rId1" Type="%s/officeDocument" Target="xl/workbook.xml"/>\
            </Relationships>""".formatted(PACKAGE, RELATIONS);
    private static final String BOOK_RELATIONS = """
            <Relationships xmlns="%1$s/relationships">\
            <Relationship Id="rId1" Type="%2$s/worksheet" Target="worksheets/sheet1.xml"/>\
            <Relationship Id="rId2" Type="%2$s/sharedStrings" Target="sharedStrings.xml"/>\
            <Relationship Id="rId3" Type="%2$s/styles" Target="styles.xml"/>\
            </Relationships>""".formatted(PACKAGE, RELATIONS);
    private static final String BOOK = """
            <workbook xmlns="%s" xmlns:r="%s">\
            <sheets><sheet name="Orders" sheetId="1" r:id="rId1"/></sheets>\
            </workbook>""".formatted(SPREADSHEET, RELATIONS);
    private static final String STYLES = """
            <styleSheet xmlns="%s">\
            <fonts><font/></fonts><fills><fill/></fills><borders><border/></borders>\
            <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="22"/><xf numFmtId="2"/></cellXfs>\
            </styleSheet>""".formatted(SPREADSHEET);

    private final ZipOutputStream zip;
    private final Writer out;
    private final Map<String, Integer> shared = new LinkedHashMap<>();
    private int row;
    private char column;

    private XlsxFile(ZipOutputStream zip) {
        this.zip = zip;
        this.out = new BufferedWriter(new OutputStreamWriter(zip, StandardCharsets.UTF_8));
    }

    static void write(Iterable<Order> orders, Path file) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            new XlsxFile(zip).book(orders);
        }
    }

    private void book(Iterable<Order> orders) throws IOException {
        beginPart("[Content_Types].xml", TYPES);
        beginPart("_rels/.rels", ROOT_RELATIONS);
        beginPart("xl/workbook.xml", BOOK);
        beginPart("xl/_rels/workbook.xml.rels", BOOK_RELATIONS);
        beginPart("xl/styles.xml", STYLES);
        beginPart("xl/worksheets/sheet1.xml", "<worksheet xmlns=\"" + SPREADSHEET + "\"><sheetData>");
        beginRow();
        for (String name : Order.COLUMNS) {
            text(name);
        }
        out.write("</row>");
        for (Order order : orders) {
            row(order);
        }
        out.write("</sheetData></worksheet>");
        beginPart("xl/sharedStrings.xml", "<sst xmlns=\"" + SPREADSHEET + "\" uniqueCount=\"" + shared.size() + "\">");
        for (String text : shared.keySet()) {
            out.write("<si><t>" + text.replace("&", "&amp;").replace("<", "&lt;") + "</t></si>");
        }
        out.write("</sst>");
        out.flush();
    }

    private void row(Order order) throws IOException {
        beginRow();
        cell("", order.id());
        cell(" s=\"1\"", order.orderDate().toEpochDay() + Order.SERIAL_OF_EPOCH);
        cell(" s=\"2\"", order.epochSecond() / 86_400.0 + Order.SERIAL_OF_EPOCH);
        text(order.region());
        text(order.customer());
        text(order.sku());
        cell("", order.qty());
        cell(" s=\"3\"", order.price().stripTrailingZeros().toPlainString());
        cell(" t=\"b\"", order.paid() ? 1 : 0);
        if (order.note() != null) {
            text(order.note());
        }
        out.write("</row>");
    }

    private void beginPart(String name, String start) throws IOException {
        out.flush();
        zip.putNextEntry(new ZipEntry(name));
        out.write("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\r\n" + start);
    }

    private void beginRow() throws IOException {
        row++;
        column = 'A';
        out.write("<row r=\"" + row + "\" spans=\"1:10\">");
    }

    private void text(String text) throws IOException {
        cell(" t=\"s\"", shared.computeIfAbsent(text, added -> shared.size()));
    }

    private void cell(String attributes, Object value) throws IOException {
        out.write("<c r=\"" + column + row + "\"" + attributes + "><v>" + value + "</v></c>");
        column++;
    }
}
