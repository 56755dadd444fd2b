package dev.millrace.extract.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.data.Entity;
import dev.millrace.data.Origin;
import dev.millrace.extract.grid.Document;
import dev.millrace.extract.grid.Grid;
import dev.millrace.extract.grid.GridFormat;
import dev.millrace.extract.grid.GridRequest;
import dev.millrace.extract.grid.GridRow;
import dev.millrace.extract.grid.SheetReader;
import dev.millrace.run.Context;
import dev.millrace.spi.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A workbook written part by part, so that a test can give it the oddities of any writer. */
final class Book {
    static final Context CONTEXT = Context.create(Map.of());
    static final String SHEET = "xl/worksheets/sheet1.xml";
    static final String LINKS = "xl/_rels/workbook.xml.rels";
    private static final String TYPES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

    private final Map<String, String> parts = new LinkedHashMap<>();
    private int level = Deflater.BEST_SPEED;

    static Book withRows(String rows) {
        return new Book()
                .part("_rels/.rels", links(link("w", "officeDocument", "xl/workbook.xml")))
                .part(
                        LINKS,
                        links(link("a", "worksheet", "worksheets/sheet1.xml")
                                + link("b", "styles", "styles.xml")
                                + link("c", "sharedStrings", "sharedStrings.xml")))
                .part(
                        "xl/workbook.xml",
                        "<workbook xmlns:r='" + TYPES + "'><sheets><sheet name='Sales' r:id='a'/></sheets></workbook>")
                .part(SHEET, "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
    }

    static Book withCells(String cells) {
        return withRows("<row>" + cells + "</row>");
    }

    static String link(String id, String type, String target) {
        return "<Relationship Id='" + id + "' Type='" + TYPES + "/" + type + "' Target='" + target + "'/>";
    }

    private static String links(String links) {
        return "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>" + links
                + "</Relationships>";
    }

    Book part(String name, String content) {
        parts.put(name, content);
        return this;
    }

    Book strings(String items) {
        return part("xl/sharedStrings.xml", "<sst>" + items + "</sst>");
    }

    /** Style 1 gets this number format. */
    Book format(int id, String code) {
        return part(
                "xl/styles.xml",
                "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='" + code + "'/></numFmts>"
                        + "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf/><xf numFmtId='" + id
                        + "'/></cellXfs>"
                        + "<dxfs><dxf><numFmt numFmtId='164' formatCode='yy'/></dxf></dxfs></styleSheet>");
    }

    Book replacing(String old, String replacement) {
        parts.replaceAll((name, content) -> content.replace(old, replacement));
        return this;
    }

    Book renaming(UnaryOperator<String> rename) {
        Book renamed = new Book();
        parts.forEach((name, content) -> renamed.part(rename.apply(name), content));
        return renamed;
    }

    Book uncompressed() {
        level = Deflater.NO_COMPRESSION;
        return this;
    }

    byte[] bytes() {
        return bytes(UTF_8);
    }

    byte[] bytes(Charset charset) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(level);
            for (Map.Entry<String, String> part : parts.entrySet()) {
                ZipEntry entry = new ZipEntry(part.getKey());
                entry.setTime(1_700_000_000_000L);
                zip.putNextEntry(entry);
                zip.write(part.getValue().getBytes(charset));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    Map<String, Object> cells() {
        return open(bytes(), CONTEXT, Book::cells);
    }

    /** The first sheet's values by address. */
    static Map<String, Object> cells(Grid grid) {
        Map<String, Object> cells = new LinkedHashMap<>();
        try (SheetReader reader = grid.sheets().get(0).read()) {
            for (GridRow row = reader.next(); row != null; row = reader.next()) {
                for (int column = 1; column <= row.width(); column++) {
                    if (row.value(column) != null) {
                        cells.put(Origin.letters(column) + row.number(), row.value(column));
                    }
                }
            }
        }
        return cells;
    }

    static <T> T open(byte[] bytes, Context context, Function<Grid, T> use) {
        try (Run run = Run.start("test", context)) {
            Document document = new Document("a.xlsx", "a.xlsx", Files.write(run.scratchFile(), bytes), Instant.EPOCH);
            GridRequest request = new GridRequest(Entity.of("a"), Set.of(), run, warning -> {});
            try (Grid grid = context.handler(GridFormat.class, "excel").open(document, request)) {
                return use.apply(grid);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
