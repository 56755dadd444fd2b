package dev.millrace.extract.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.data.DocumentException;
import dev.millrace.data.MillraceException;
import dev.millrace.extract.excel.internal.pack.Archive;
import dev.millrace.extract.excel.internal.pack.PlainXml;
import dev.millrace.extract.excel.internal.pack.XmlCursor;
import dev.millrace.extract.grid.Document;
import dev.millrace.extract.grid.Grid;
import dev.millrace.extract.grid.GridLimits;
import dev.millrace.extract.grid.GridRequest.Extra;
import dev.millrace.extract.grid.GridRow;
import dev.millrace.extract.grid.SheetReader;
import dev.millrace.run.Context;
import dev.millrace.value.Cell;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plain XML is read from its bytes. A comment before the first row or text leaves all of them to the XML parser. */
class FastPathTest {
    private static final String COMMENT = "<!---->";
    private static final String NAMESPACES = " xmlns='urn:main' xmlns:x='urn:main' xmlns:ac='urn:ac'";
    private static final String MANY_ROWS = "<row><c r=\"A\"><v>1234</v></c></row>".repeat(80_000);

    @Property(seed = "1", tries = 500)
    void oddXmlGivesWhatTheParserGives(@ForAll long seed) {
        Random random = new Random(seed);
        OddXml odd = new OddXml(random);
        String rows = odd.rows();
        String texts = odd.texts();
        boolean prefixed = random.nextInt(4) == 0;
        Context context = random.nextInt(10) == 0
                ? Book.CONTEXT.withLimit(GridLimits.MAX_FIELD_SIZE, 10 + random.nextInt(100))
                : Book.CONTEXT;

        assertThat(outcome(book(rows, texts, prefixed).bytes(), context))
                .isEqualTo(
                        outcome(book(COMMENT + rows, COMMENT + texts, prefixed).bytes(), context));
    }

    @Property(seed = "2", tries = 300)
    void aWrongByteGivesWhatTheParserGives(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] rows = new OddXml(random).rows().getBytes(UTF_8);
        String texts = new String("<si><t>чай</t></si>".repeat(OddXml.TEXTS).getBytes(UTF_8), ISO_8859_1);
        int wrong = random.nextBoolean() ? random.nextInt(256) : "<>/\"= &1A".charAt(random.nextInt(9));
        rows[random.nextInt(rows.length)] = (byte) wrong;
        Function<String, List<Object>> read = lead ->
                outcome(book(lead + new String(rows, ISO_8859_1), texts, false).bytes(ISO_8859_1), Book.CONTEXT);

        assertThat(read.apply("")).isEqualTo(read.apply(COMMENT));
    }

    @Test
    void rowsOfAnyLengthGiveWhatTheParserGives() {
        Random random = new Random(3);
        String rows = IntStream.of(1, 700, 3000, 20, 9000, 2, 1500, 16_000, 5)
                .mapToObj(width -> "<row>"
                        + ("<c t=\"inlineStr\"><is><t>" + "я".repeat(10 + random.nextInt(20)) + "</t></is></c>")
                                .repeat(width)
                        + "</row>")
                .collect(Collectors.joining());

        assertThat(outcome(book(rows, "", false).bytes(), Book.CONTEXT))
                .hasSizeGreaterThan(60_000)
                .isEqualTo(outcome(book(COMMENT + rows, "", false).bytes(), Book.CONTEXT));
    }

    @Test
    void theParserGoesOnAfterWhatWasTakenFromIt(@TempDir Path folder) throws IOException {
        Path file = Files.write(
                folder.resolve("a"),
                book("<row/><row/><!----><row r='3'/>", "", true).bytes());
        try (Archive archive = Archive.open(new Document("a", "a", file, Instant.EPOCH), Book.CONTEXT);
                XmlCursor xml = archive.xml(Book.SHEET, "sheetData").at(0, "sheetData")) {
            PlainXml plain = xml.plain(List.of());

            assertThat(Stream.generate(() -> plain.take(plain::skipChild)).limit(3))
                    .containsExactly(true, true, false);
            assertThat(xml.nextChild("row")).isTrue();
            assertThat(xml.attribute("r")).isEqualTo("3");
        }
    }

    @Test
    void numbersAreTheNearestDoubles() {
        Random random = new Random(4);
        List<String> numbers = IntStream.range(0, 60_000)
                .mapToObj(i -> {
                    double near = Math.scalb(i % 5 == 0 ? 1 : 1 + random.nextDouble(), random.nextInt(66) - 6);
                    BigDecimal step = new BigDecimal(Math.ulp(near) * (random.nextInt(9) - 4) / 4);
                    return new BigDecimal(near)
                            .add(step)
                            .round(new MathContext(15 + i % 4))
                            .toPlainString();
                })
                .toList();
        String rows = numbers.stream()
                .map(number -> "<row><c r=\"A\"><v>" + number + "</v></c></row>")
                .collect(Collectors.joining());

        assertThat(Book.withRows(rows).cells().values().stream()
                        .map(cell -> ((Cell.Numeric) cell).value())
                        .toList())
                .isEqualTo(numbers.stream().map(Double::valueOf).toList());
    }

    @Test
    void spilledTextsAreFoundAgainInAnyOrder() {
        List<String> texts =
                IntStream.range(0, 9000).mapToObj(i -> i + "x".repeat(1000)).toList();
        List<Integer> wanted =
                new Random(5).ints(20_000, 0, texts.size()).boxed().toList();
        Book book = Book.withRows(wanted.stream()
                        .map(i -> "<row><c t='s'><v>" + i + "</v></c></row>")
                        .collect(Collectors.joining()))
                .strings(texts.stream()
                        .map(text -> "<si><t>" + text + "</t></si>")
                        .collect(Collectors.joining()));

        assertThat(List.copyOf(book.cells().values()))
                .isEqualTo(wanted.stream().map(texts::get).toList());
    }

    @Test
    void theUnpackingThreadEndsWithTheWorkbook() {
        Book.open(Book.withRows(MANY_ROWS).bytes(), Book.CONTEXT, grid -> {
            grid.sheets().get(0).read().next();
            return assertThat(threads()).contains("millrace-unpack");
        });

        assertThat(threads()).doesNotContain("millrace-unpack");
    }

    @Test
    void aChangedDigitInALargeSheetIsFound() {
        byte[] bytes = Book.withRows(MANY_ROWS).uncompressed().bytes();
        bytes[new String(bytes, ISO_8859_1).indexOf("1234")] = '9';

        assertThatThrownBy(() -> Book.open(bytes, Book.CONTEXT, Grids::rows))
                .isInstanceOf(DocumentException.class)
                .hasMessageContainingAll("sheet1.xml", "checksum");
    }

    @Test
    void anInterruptEndsALargeSheet() {
        try {
            assertThatThrownBy(() -> Book.open(Book.withRows(MANY_ROWS).bytes(), Book.CONTEXT, grid -> {
                        try (SheetReader reader = grid.sheets().get(0).read()) {
                            while (reader.next() != null) {
                                Thread.currentThread().interrupt();
                            }
                        }
                        return grid;
                    }))
                    .isExactlyInstanceOf(MillraceException.class)
                    .hasMessageContaining("interrupted");
        } finally {
            Thread.interrupted();
        }
        assertThat(threads()).doesNotContain("millrace-unpack");
    }

    private static Stream<String> threads() {
        return Thread.getAllStackTraces().keySet().stream().map(Thread::getName);
    }

    private static Book book(String rows, String texts, boolean prefixed) {
        Function<String, String> named = xml -> prefixed ? xml.replaceAll("<(/?)(?=[a-z])", "<$1x:") : xml;
        String after = "</sheetData><mergeCells><mergeCell ref='A1:B2'/></mergeCells></worksheet>";
        return Book.withRows("")
                .format(14, "0")
                .part(Book.SHEET, named.apply("<worksheet" + NAMESPACES + "><sheetData>" + rows + after))
                .part("xl/sharedStrings.xml", named.apply("<sst" + NAMESPACES + ">" + texts + "</sst>"));
    }

    private static List<Object> outcome(byte[] book, Context context) {
        Grids grids = new Grids("excel", context);
        List<Object> seen = new ArrayList<>();
        try {
            grids.open(book, grid -> note(grid, seen), Extra.STYLES);
        } catch (DocumentException e) {
            // The parser decodes ahead, so how far it gets before a bad byte depends on where it began.
            if (e.getMessage().endsWith("not valid UTF-8.")) {
                seen.clear();
            }
            seen.add(e.getMessage());
        }
        try {
            seen.add(grids.open(book, grid -> grid.sheets().get(0).mergedRanges()));
        } catch (DocumentException e) {
            seen.add(e.getMessage());
        }
        return seen;
    }

    private static Grid note(Grid grid, List<Object> seen) {
        try (SheetReader reader = grid.sheets().get(0).read()) {
            for (GridRow row = reader.next(); row != null; row = reader.next()) {
                seen.add(List.of(row.number(), row.hidden(), row.outline()));
                for (int column = 1; column <= row.width(); column++) {
                    seen.add(row.value(column));
                    seen.add(row.style(column));
                }
            }
        }
        return grid;
    }
}
