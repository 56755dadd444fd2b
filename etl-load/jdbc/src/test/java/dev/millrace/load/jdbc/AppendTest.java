package dev.millrace.load.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.BadRows;
import dev.millrace.data.Attribute;
import dev.millrace.data.DataType;
import dev.millrace.extract.jdbc.testing.OnDatabase;
import dev.millrace.extract.jdbc.testing.OnEveryDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase;
import dev.millrace.run.RunResult;
import java.util.List;
import java.util.stream.IntStream;

class AppendTest {
    private static Table stock(TestDatabase db) {
        return Table.of(db.url(), "stock");
    }

    @OnEveryDatabase
    void findsEachRefusedRowAcrossChunksAndKeepsTheOthers(TestDatabase db) {
        db.execute("create table stock (sku varchar(20) unique, qty integer check (qty >= 0))");
        Given given = Given.stock();
        IntStream.rangeClosed(1, 40_000).forEach(i -> given.row(i == 39_000 ? "s1" : "s" + i, i == 7 ? -1 : 1));

        RunResult result = given.into(stock(db));

        assertThat(result.badRows())
                .extracting(bad -> bad.origin().toString())
                .containsExactly("a.csv line 7", "a.csv line 39000");
        assertThat(result.rows().inserted()).isEqualTo(39_998);
        assertThat(db.rows("select sum(qty) from stock")).containsExactly("39998");
    }

    @OnEveryDatabase
    void storesNothingWhenARefusedRowFailsTheRun(TestDatabase db) {
        db.execute("create table stock (sku text, qty integer, constraint qty_known check (qty >= 0))");
        for (Table table : List.of(stock(db), stock(db).rowByRow(), stock(db).upsertOn("sku"))) {
            assertThatThrownBy(() -> Given.stock().row("T", 2).row("R", -5).into(table, BadRows.fail()))
                    .hasMessageContainingAll("a.csv line 2", "refused the row")
                    .message()
                    .containsIgnoringCase("qty");
        }
        assertThat(db.rows("select * from stock")).isEmpty();
    }

    @OnEveryDatabase
    void divertsRefusedRowsToATableInTheSameTransaction(TestDatabase db) {
        db.execute("create table stock (sku text, qty integer check (qty >= 0))");
        Given.stock()
                .row("T", 2)
                .row("R", -5)
                .into(
                        stock(db).upsertOn("sku"),
                        BadRows.divertTo(Table.of(db.url(), "bad").create()));
        assertThat(db.rows("select document, place from bad")).containsExactly("a.csv|line 2");
        assertThat(db.rows("select * from stock")).containsExactly("T|2");
    }

    @OnEveryDatabase
    void forgetsASkippedDocumentEvenAfterSendingSomeOfIt(TestDatabase db) {
        for (Table table : List.of(stock(db), stock(db).upsertOn("sku"))) {
            Given given = Given.stock();
            String wide = "x".repeat(1000);
            IntStream.range(0, 4000).forEach(i -> given.row(wide + i, i));
            given.cutOff().row("T", 1).nextDocument().row("T", 9).cutOff().row("R", 2);

            assertThat(given.into(table.create()).rows().written()).isEqualTo(2);
            assertThat(db.rows("select * from stock order by qty")).containsExactly("T|1", "R|2");
            db.execute("drop table stock");
        }
    }

    @OnEveryDatabase
    void keepsNamesAndValuesThatLookLikeSql(TestDatabase db) {
        List<String> values = List.of("x'); drop table t; --", "\\N", "\\.", "a\tb\r\nc", "чай 🍵");
        Given given = new Given(
                Attribute.of("a\"; {b} ?", DataType.STRING),
                Attribute.of("Order", DataType.INTEGER).indexed());
        values.forEach(value -> given.row(value, values.indexOf(value)));
        Table table = Table.of(db.url(), "my \"t\".x").create();

        given.into(table);

        assertThat(given.into(table.upsertOn("Order")).rows().unchanged()).isEqualTo(5);
        assertThat(db.rows("select \"a\"\"; {b} ?\" from \"my \"\"t\"\".x\" order by \"Order\""))
                .isEqualTo(values);
    }

    @OnEveryDatabase(with = {})
    void rejectsTextThatIsNotUnicode(TestDatabase db) {
        RunResult result =
                Given.stock().row("a" + (char) 0xD800, 1).into(stock(db).create());
        assertThat(result.badRows().toString()).contains("a.csv line 1 (sku)", "surrogate");
    }

    @OnEveryDatabase
    void roundsAndChecksByTheColumnsOfAnExistingTable(TestDatabase db) {
        db.execute("create table stock (item_code varchar(3) not null, price decimal(5, 2), note text default 'n')");

        RunResult result = new Given(Attribute.of("Item code", DataType.STRING), Attribute.of("PRICE", DataType.STRING))
                .row("T", "1.255")
                .row("long", "1")
                .row(null, "1")
                .row("R", "1000")
                .into(stock(db));

        assertThat(result.badRows())
                .extracting(bad -> bad.problem().attribute())
                .containsExactly("Item code", "Item code", "PRICE");
        assertThat(db.rows("select * from stock")).containsExactly("T|1.26|n");
    }

    @OnEveryDatabase
    void namesTheColumnThatDoesNotFit(TestDatabase db) {
        Given given = Given.stock().row("T", 1);
        assertThatThrownBy(() -> given.into(stock(db))).hasMessageContaining("no table \"stock\"");
        db.execute("create table stock (sku text, qtty time)");

        assertThatThrownBy(() -> given.into(stock(db)))
                .hasMessageContainingAll("no column \"qty\"", "Did you mean \"qtty\"");
        assertThatThrownBy(() -> given.into(stock(db).attributes(Attribute.of("qtty", DataType.INTEGER))))
                .hasMessageContaining("\"qtty\" is of type time");
        assertThatThrownBy(() -> given.into(stock(db).createNew())).hasMessageContaining("exists already");
        given.into(stock(db).ignoreMissingColumns());
        assertThat(db.rows("select * from stock")).containsExactly("T|null");
    }

    @OnEveryDatabase
    void createsAnIdentityAndKeys(TestDatabase db) {
        Table table = stock(db)
                .create()
                .attributes(
                        Attribute.of("id", DataType.INT64).primaryKey(),
                        Attribute.named("sku").unique(),
                        Attribute.named("qty").notNull().indexed());

        RunResult result =
                Given.stock().row("T", 1).row("R", 2).row("T", 3).row("S", null).into(table);

        assertThat(result.rows().rejected()).isEqualTo(2);
        assertThat(db.rows("select sku, qty from stock where id > 0 order by id"))
                .containsExactly("T|1", "R|2");
        assertThatThrownBy(() -> db.execute("insert into stock (sku) values ('N')"))
                .message()
                .containsIgnoringCase("qty");
    }

    @OnEveryDatabase
    void aDocumentWhoseRefusedRowsPassItsShareIsSkippedWhole(TestDatabase database) {
        database.execute("create table stock (sku varchar(20), qty integer check (qty >= 0))");

        RunResult result = Given.stock()
                .skippingBogus()
                .row("T", 2)
                .row("R", -5)
                .nextDocument()
                .row("S", 1)
                .into(Table.of(database.url(), "stock"), BadRows.setAside().atMostPercent(10));

        assertThat(database.rows("select sku from stock")).containsExactly("S");
        assertThat(result.rows()).hasToString("1 read, 1 inserted");
    }

    @OnDatabase(TestDatabase.Kind.POSTGRES)
    void textBecomesANumberByWhatItsOwnDocumentShows(TestDatabase db) {
        db.execute("create table stock (sku text, qty numeric)");
        Given given = Given.stockAsText()
                .row("a", "1.234,50")
                .row("b", "1.234")
                .nextDocument()
                .row("c", "1,234.5")
                .row("d", "1.234");

        given.into(Table.of(db.url(), "stock"), BadRows.fail());

        assertThat(db.rows("select qty from stock order by sku")).containsExactly("1234.50", "1234", "1234.5", "1.234");
    }
}
