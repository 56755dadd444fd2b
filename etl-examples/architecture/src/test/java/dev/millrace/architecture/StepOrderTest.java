package dev.millrace.architecture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.Rows;
import dev.millrace.Transform;
import dev.millrace.data.EntityAnnotations;
import dev.millrace.data.Row;
import dev.millrace.extract.csv.Csv;
import dev.millrace.extract.duckdb.Aggregate;
import dev.millrace.extract.duckdb.DuckDb;
import dev.millrace.quality.rules.Rule;
import dev.millrace.quality.rules.Rules;
import dev.millrace.quality.testkit.TestKit;
import dev.millrace.spi.Scope;
import dev.millrace.spi.Step;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StepOrderTest {
    private static final String REFUSAL = "looks at each part";
    private static final Csv FILES =
            Csv.from(TestKit.inbox().put("a.csv", "id,n\n2,1\n1,1\n").put("b.csv", "id,n\n3,1\n2,1\n"));
    private static final Rule UNIQUE = Rules.unique("id");
    private static final Step SORT = DuckDb.sort("id");

    private static List<String> ids(Rows<Row> rows) {
        return rows.toList().stream().map(row -> String.valueOf(row.get("id"))).toList();
    }

    @Test
    void whatLooksAtEachPartIsRefusedAfterWhatHoldsTheRunBeforeAnyRowMoves() {
        List<Step> holding = List.of(
                SORT,
                DuckDb.sql("select * from rows"),
                DuckDb.groupBy("id").with(Aggregate.count().as("n")),
                DuckDb.groupBy("id").pivot("n", List.of(1), Aggregate.count()),
                DuckDb.join(FILES).on("id").prefixed("other_"),
                Transform.named("sorted").then(SORT).trim());
        List<Step> perPart = List.of(
                UNIQUE.step(),
                Rules.rowCount(1, null).perPart().step(),
                Rules.controlTotal("id", "n").step(),
                Rules.notNull("id").atMost(1).step(),
                Transform.named("once").distinct("id"),
                DuckDb.sort("id").perPart(),
                DuckDb.groupBy("id").perPart(),
                DuckDb.join(FILES).on("id").perPart(),
                DuckDb.sql("select * from rows").perPart());
        List<Row> seen = new ArrayList<>();

        for (Step first : holding) {
            for (Step second : perPart) {
                assertThatThrownBy(() -> ids(FILES.rows()
                                .filter(seen::add)
                                .through(first)
                                .trim()
                                .through(second)))
                        .hasMessageContaining(REFUSAL);
            }
        }
        assertThat(seen).isEmpty();
    }

    @Test
    void theRefusalNamesTheRuleAndEachWayOutWorks() {
        assertThatThrownBy(() -> ids(FILES.rows().through(SORT).check(UNIQUE)))
                .hasMessageContainingAll("The rule \"unique(id)\"", "perRun()", "move it before", "perPart()");

        assertThat(ids(FILES.rows().through(SORT).check(UNIQUE.perRun().atMost(1))))
                .containsExactly("1", "2", "3");
        assertThat(ids(FILES.rows().check(UNIQUE).through(SORT))).containsExactly("1", "2", "2", "3");
        assertThat(ids(FILES.rows().through(DuckDb.sort("id").perPart()).check(UNIQUE)))
                .containsExactly("1", "2", "2", "3");
    }

    @Test
    void itIsRefusedWithinATransformPastAUnionAndAfterAModelsSql() {
        Rows<Row> sorted = FILES.rows().through(SORT);

        assertThatThrownBy(() ->
                        ids(FILES.rows().through(Transform.named("t").then(SORT).check(UNIQUE))))
                .hasMessageContainingAll("In transform \"t\"", REFUSAL);
        assertThatThrownBy(() -> ids(Rows.union(FILES.rows(), Rows.union(sorted, FILES.rows()))
                        .distinct("id")))
                .hasMessageContainingAll("distinct(id)", "Scope.RUN");
        assertThatThrownBy(() -> ids(FILES.with(EntityAnnotations.TRANSFORM, "select * from rows")
                        .rows()
                        .check(UNIQUE)))
                .hasMessageContaining(REFUSAL);
        assertThat(ids(Rows.union(sorted, FILES.rows().check(UNIQUE)))).hasSize(8);
    }

    @Test
    void aRuleOnEachRowAloneMayFollowASort() {
        Rows<Row> sorted = FILES.rows().through(SORT);

        assertThat(ids(sorted.check(Rules.notNull("id"), Rules.columns("id")))).hasSize(4);
        assertThatThrownBy(() -> ids(sorted.check(Rules.atMost("id", 2)))).hasMessageContaining("b.csv line 2");
    }

    @Test
    void stepsThatSpanTheRunButHoldNothingKeepThePartsApart() {
        Rule notEmpty = Rules.rowCount(1, null).perPart();

        assertThat(ids(FILES.rows().limit(4).check(Rules.rowCount(4, 4)).check(UNIQUE, notEmpty)))
                .containsExactly("2", "1", "3", "2");
        assertThat(ids(FILES.rows().distinct(Scope.RUN, "id").distinct("n").check(notEmpty)))
                .containsExactly("2", "3");
    }
}
