package dev.millrace.quality.rules;

import static dev.millrace.quality.testkit.TestKit.producer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.Pipeline;
import dev.millrace.Rows;
import dev.millrace.Transform;
import dev.millrace.XCom;
import dev.millrace.data.Problem;
import dev.millrace.extract.Column;
import dev.millrace.extract.csv.Csv;
import dev.millrace.quality.rules.result.QualityReport;
import dev.millrace.quality.testkit.InlineRows;
import dev.millrace.quality.testkit.MemoryConsumer;
import dev.millrace.quality.testkit.TestKit;
import dev.millrace.run.Context;
import dev.millrace.run.RunResult;
import dev.millrace.spi.Check;
import dev.millrace.spi.Producer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class RulesAcrossPartsTest {
    private static final Context NOON =
            Context.create().withClock(Clock.fixed(Instant.parse("2024-05-10T12:00:00Z"), ZoneOffset.UTC));
    private static final Producer TWO_PARTS = producer().part("a", ids(1, 2)).part("b", ids(2, 3));

    private static InlineRows ids(int... ids) {
        InlineRows rows = TestKit.rows("id:integer");
        for (int id : ids) {
            rows = rows.row(id);
        }
        return rows;
    }

    private static RunResult run(Producer source, Check... checks) {
        return Pipeline.named("p")
                .from(source)
                .check(checks)
                .to(XCom.named("out"))
                .run(NOON);
    }

    private static List<String> loaded(RunResult result) {
        return result.xcom("out").stream()
                .map(row -> String.valueOf(row.get("id")))
                .toList();
    }

    @Test
    void aTransformHoldsRulesAndReportsARowOnceForAllThatItBreaks() {
        Transform checked = Transform.named("checked").check(Rules.atMost("id", 2), Rules.oneOf("id", 1, 2));

        assertThat(Rows.from(producer().part("a", ids(1, 2))).through(checked).toList())
                .hasSize(2);
        assertThatThrownBy(() -> Rows.from(TWO_PARTS).through(checked).toList())
                .hasMessageContainingAll(
                        Rules.atMost("id", 2).name(), Rules.oneOf("id", 1, 2).name());
    }

    @Test
    void uniqueLooksWithinEachPartUnlessItSpansTheRun() {
        assertThat(loaded(run(TWO_PARTS, Rules.unique("id")))).containsExactly("1", "2", "2", "3");
        assertThat(loaded(run(TWO_PARTS, Rules.unique("id").perRun().atMost(1))))
                .containsExactly("1", "2", "3");
    }

    @Test
    void aRowCountSpansTheRunUnlessItIsPerPart() {
        assertThat(loaded(run(TWO_PARTS, Rules.rowCount(4, 4)))).hasSize(4);
        assertThatThrownBy(() -> run(TWO_PARTS, Rules.rowCount(4, 4).perPart()))
                .hasMessageContaining("a: the row count is 2");
    }

    @Test
    void eachPartHasTheWholeTolerance() {
        Rule notTwo = Rules.oneOf("id", 1, 3).atMost(1);

        assertThat(loaded(run(TWO_PARTS, notTwo))).containsExactly("1", "3");
        assertThatThrownBy(() -> run(TWO_PARTS, notTwo.perRun())).hasMessageContaining("2 times");
    }

    @Test
    void anAbandonedPartLeavesNoKeyFigureOrViolation() {
        Producer source = producer()
                .part("a", ids(1))
                .brokenPart("b", ids(2, 99))
                .part("c", ids(2, 3))
                .skippingBrokenParts();

        RunResult result = run(
                source,
                Rules.unique("id").perRun(),
                Rules.sum("id", 6, 6),
                Rules.atMost("id", 9).warn());

        assertThat(loaded(result)).containsExactly("1", "2", "3");
        assertThat(result.warnings()).noneMatch(warning -> warning.contains("The rule"));
        assertThat(result.reports(QualityReport.class).get(0).verdicts())
                .extracting(verdict -> verdict.rows() + "/" + verdict.violations())
                .containsExactly("3/0", "3/0", "3/0");
    }

    @Test
    void softConstraintsWarnWithinEachPartAndLoadEveryRow() {
        Csv source = Csv.from(
                        TestKit.inbox().put("a.csv", "id,name\n1,x\n1,\n2,y\n").put("b.csv", "id,name\n2,z\n"))
                .columns(Column.named("id").softUnique(), Column.named("name").softNullable());
        MemoryConsumer out = TestKit.consumer();

        RunResult result = Pipeline.named("p").from(source).to(out).run();

        assertThat(out.rows()).hasSize(4);
        assertThat(result.warnings())
                .satisfiesExactly(
                        warning -> assertThat(warning).contains("unique(id)", "once in 4 rows", "a.csv line 3"),
                        warning -> assertThat(warning).contains("(name)", "once in 4 rows", "a.csv line 3"));
    }

    @Test
    void aReferenceFindsItsParentWhateverTheWidthOfTheNumberAndPassesNull() {
        InlineRows parents = TestKit.rows("key").row(1L).row(3L);

        RunResult result = run(
                ids(1, 2, 3).row((Object) null),
                Rules.reference("id", parents, "key").atMost(1));

        assertThat(loaded(result)).containsExactly("1", "3", "null");
        assertThat(result.problems()).extracting(Problem::value).containsExactly("2");
        assertThatThrownBy(() -> run(ids(1), Rules.reference("id", parents, "kye")))
                .hasMessageContaining("kye");
    }

    @Test
    void aReferenceFindsANumberAmongTheTextsOfACsvFile() {
        Csv parents = Csv.from(TestKit.inbox().put("parents.csv", "key,name\n1,x\n3,y\n"));

        assertThat(loaded(
                        run(ids(1, 2, 3), Rules.reference("id", parents, "key").atMost(3))))
                .containsExactly("1", "3");
    }

    @Test
    void freshnessIsThatOfTheLatestValueAndADateLastsToItsEnd() {
        InlineRows days = TestKit.rows("id | day:date\n1 | 2024-05-09\n2 | 2020-01-01\n");

        assertThat(loaded(run(days, Rules.fresh("day", Duration.ofHours(13))))).hasSize(2);
        assertThatThrownBy(() -> run(days, Rules.fresh("day", Duration.ofHours(11))))
                .hasMessageContaining("2024-05-09, is older");
    }

    @Test
    void columnsNameWhatIsMissingAndExactColumnsWhatIsExtra() {
        InlineRows rows = TestKit.rows("id", "note").row(1, "x");

        assertThat(loaded(run(rows, Rules.columns("id").named("some"), Rules.exactColumns("note", "id"))))
                .hasSize(1);
        assertThatThrownBy(() -> run(rows, Rules.columns("id", "day"))).hasMessageContaining("lack \"day\"");
        assertThatThrownBy(() -> run(rows, Rules.exactColumns("id"))).hasMessageContaining("not include \"note\"");
    }

    @Test
    void aRowBreaksAPredicateThatRefusesItOrThrows() {
        Rule small = Rules.that("is small", row -> 6 / Objects.requireNonNull(row.get("id", Integer.class)) > 1);

        RunResult result = run(ids(1, 0, 5), small.atMost(2));

        assertThat(loaded(result)).containsExactly("1");
        assertThat(result.problems())
                .extracting(Problem::reason)
                .hasSize(2)
                .allMatch(reason -> reason.contains("is small"));
    }
}
