package dev.millrace.quality.testkit;

import static dev.millrace.quality.testkit.TestKit.assertThat;
import static dev.millrace.quality.testkit.TestKit.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowsAssertTest {
    private final InlineRows stock = rows("name", "qty");

    @Test
    void aStoredValueIsNotConvertedIntoTheExpectedOneAtALoss() {
        for (Object seven : List.of("007", " 7", "+7")) {
            assertThatThrownBy(() -> stored(seven).hasRows(rows("v").row(7))).hasMessageContaining("1 changed");
        }
        InlineRows day = rows("v").row(LocalDate.of(2024, 1, 2));
        for (Object later : List.of("2024-01-02 00:00:01", LocalDateTime.of(2024, 1, 2, 12, 0))) {
            assertThatThrownBy(() -> stored(later).hasRows(day)).hasMessageContaining("1 changed");
        }
        assertThatThrownBy(() ->
                        stored("2024-01-02 12:00:00").hasRows(rows("v:time").row("12:00:00")))
                .hasMessageContaining("1 changed");

        stored("2024-01-02").hasRows(day);
        stored(LocalDateTime.of(2024, 1, 2, 0, 0)).hasRows(day);
        stored("-0.50").hasRows(rows("v:decimal").row("-0.5"));
        stored(7L).hasRows(rows("v").row(7));
    }

    private static RowsAssert stored(Object value) {
        return new RowsAssert(new Tabular(List.of("v"), List.of(List.of(value)), true));
    }

    @Test
    void aFailureMarksChangedCellsAndMissingAndExtraRows() {
        assertThatThrownBy(() -> assertThat(stock.row("Tea", 2)
                                .row("Salt", 9)
                                .row("Milk", 1)
                                .row("100%", 7))
                        .hasRows(stock.row("Tea", 2).row("Milk", 3).row("Rice", null)))
                .hasMessage("""
                        The rows differ: 1 changed (~), 1 missing (-), 2 extra (+).
                          row | name | qty
                          1   | Tea  | 2
                        + 2   | Salt | 9
                        ~ 3   | Milk | [1, expected 3]
                        + 4   | 100% | 7
                        -     | Rice | null
                        """);
    }

    @Test
    void whatReadsTheSameIsToldApart() {
        assertThatThrownBy(() -> assertThat(rows("a", "b", "c", "d").row(2L, "", "null", "x\u00a0y"))
                        .hasRows(rows("a", "b", "c", "d").row(2, null, null, "x y")))
                .hasMessageContainingAll(
                        "[2 (int64), expected 2 (integer)]",
                        "[\"\", expected null]",
                        "[\"null\", expected null]",
                        "[\"x\\u00a0y\", expected x y]");
    }

    @Test
    void orderMattersOnlyWhenAskedAndRepeatsAlwaysDo() {
        InlineRows found = rows("id").row(2).row(1);
        assertThat(found).hasRowsInAnyOrder(rows("id").row(1).row(2));
        assertThatThrownBy(() -> assertThat(found).hasRows(rows("id").row(1).row(2)))
                .hasMessageContainingAll("2 moved (^)", "^ 1, expected 2 | 2");
        assertThatThrownBy(() -> assertThat(found.row(1)).hasRowsInAnyOrder(found))
                .hasMessageContaining("1 extra");
        assertThatThrownBy(() -> assertThat(found).hasRows(found.row(1))).hasMessageContaining("1 missing");
    }

    @Test
    void aLongTableShowsOnlyWhatIsNearTheDifference() {
        InlineRows many = rows(
                IntStream.range(0, 1000).mapToObj(Integer::toString).collect(Collectors.joining("\n", "id\n", "")));
        assertThatThrownBy(() -> assertThat(many.row("x")).hasRows(many))
                .hasMessageEndingWith("+ 1001 | x\nRows not shown: 998.\n");
    }

    @Test
    void aTextBlockHasNullsEmptyTextAndTypes() {
        assertThat(rows("""
                name      | price:decimal | day:date
                " a | b " | 1.50          | 2024-02-29
                ""        |               | null
                """))
                .hasRows(rows("name", "price", "day")
                        .row(" a | b ", new BigDecimal("1.5"), LocalDate.of(2024, 2, 29))
                        .row("", null, null))
                .inColumns("name")
                .hasRows(rows("name").row(" a | b ").row(""));
    }

    @Test
    void anyTextSurvivesATextBlock() {
        java.util.Random random = new java.util.Random(7);
        List<String> pieces =
                List.of("", " ", "|", "\"", "\\", "\n", "\r", "\t", "null", "é", "\u2003", "\u2028", "$1", "😀");
        InlineRows texts = rows("a", "b");
        for (int i = 0; i < 500; i++) {
            String text =
                    random.ints(i % 4, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());
            texts = texts.row(text, text);
        }
        assertThat(rows(texts.toString())).hasRows(texts);
    }

    @Test
    void aSlipInTheRowsIsRefused() {
        assertThatThrownBy(() -> stock.row("Tea")).hasMessageContaining("Row 1 has 1 values");
        assertThatThrownBy(() -> rows("qty:integer").row("2.5")).hasMessageContaining("cannot hold \"2.5\"");
        assertThatThrownBy(() -> rows("a | b\n1 | \"x\n")).hasMessageContaining("Cell 2 starts with a quote");
    }

    @Test
    void aGoldenFileIsWrittenOnlyOnRequest(@TempDir Path folder) {
        Path file = folder.resolve("golden/stock.txt");
        GoldenFile golden = GoldenFile.at(file).withEnvironment(Map.of());
        assertThatThrownBy(() -> assertThat(stock.row("Tea", 2)).matches(golden))
                .hasMessageContainingAll("There is no golden file", "MILLRACE_UPDATE_GOLDEN=true");
        assertThat(file).doesNotExist();

        assertThat(stock.row("Tea", 2)).matches(golden.withEnvironment(Map.of("MILLRACE_UPDATE_GOLDEN", "true")));
        assertThat(stock.row("Tea", 2)).matches(golden);
        assertThatThrownBy(() -> assertThat(stock.row("Tea", "2")).matches(golden))
                .hasMessageContainingAll("stock.txt", "[2 (string), expected 2 (integer)]");
        golden.assertHolds("name | qty:integer\r\nTea  | 2\r\n");
        assertThatThrownBy(() -> golden.assertHolds("other")).isInstanceOf(AssertionError.class);
    }
}
