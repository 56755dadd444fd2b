package dev.millrace.load.jdbc.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.Lookup;
import dev.millrace.Pipeline;
import dev.millrace.Rows;
import dev.millrace.extract.jdbc.Query;
import dev.millrace.extract.jdbc.testing.OnDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase;
import dev.millrace.load.jdbc.Table;
import dev.millrace.run.Context;
import dev.millrace.run.RunListener;
import dev.millrace.run.RunResult;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LookupTest {
    record Sale(String shop, Optional<String> sku) {}

    record Price(String shop, int code, int price) {}

    private static final List<Price> PRICES = List.of(new Price("n", 7, 10), new Price("s", 7, 20));
    private final AtomicInteger readings = new AtomicInteger();
    private final List<Price> prices = new ArrayList<>(PRICES);
    private final Lookup lookup = Lookup.in(Rows.of(Price.class, () -> {
                readings.incrementAndGet();
                return prices.iterator();
            }))
            .on("shop")
            .matching("sku", "code")
            .take("price");

    private static Rows<Sale> sales() {
        return Rows.of(
                Sale.class,
                List.of(
                        new Sale("s", Optional.of("7.0")),
                        new Sale("n", Optional.of("8")),
                        new Sale("n", Optional.empty())));
    }

    private static List<String> found(Lookup lookup, Context context) {
        return sales().lookup(lookup).toList(context).stream()
                .map(row -> String.valueOf(row.get("price")))
                .toList();
    }

    private static Context at(int minute) {
        return Context.create().withClock(Clock.fixed(Instant.ofEpochSecond(60L * minute), ZoneOffset.UTC));
    }

    @Test
    void keysAreComparedInOneTypeAndARowWithNoMatchFollowsThePolicy() {
        assertThat(sales().lookup(lookup).problems())
                .map(Object::toString)
                .containsExactly(
                        "Sale row 2: shop \"n\", sku \"8\" has no match in entity \"Price\"",
                        "Sale row 3: shop \"n\", sku null has no match in entity \"Price\"");
        assertThat(found(lookup.onNoMatch(Lookup.NoMatch.DROP), at(0))).containsExactly("20");
        assertThat(found(lookup.onNoMatch(Lookup.NoMatch.KEEP), at(0))).containsExactly("20", "null", "null");
        assertThat(found(lookup.orElse("price", "0"), at(0))).containsExactly("20", "0", "0");
    }

    @Test
    void aRepeatedKeyFailsUnlessOneWins() {
        prices.add(new Price("s", 7, 30));
        Lookup dropping = lookup.onNoMatch(Lookup.NoMatch.DROP);

        assertThatThrownBy(() -> found(dropping, at(0))).hasMessageContaining("at Price row 2 and at Price row 3");
        assertThat(found(dropping.onRepeatedKey(Lookup.RepeatedKey.FIRST_WINS), at(0)))
                .containsExactly("20");
        assertThat(found(dropping.onRepeatedKey(Lookup.RepeatedKey.LAST_WINS), at(0)))
                .containsExactly("30");
    }

    @Test
    void threadsShareOneReadingUntilItExpiresOrTheSettingsDiffer() {
        Lookup cached = lookup.onNoMatch(Lookup.NoMatch.DROP).cachedFor(Duration.ofMinutes(10));
        IntStream.range(0, 4)
                .mapToObj(i -> CompletableFuture.runAsync(() -> found(cached, at(0))))
                .toList()
                .forEach(CompletableFuture::join);
        prices.set(1, new Price("s", 7, 21));

        assertThat(found(cached, at(9))).containsExactly("20");
        assertThat(readings).hasValue(1);
        assertThat(found(cached, at(9).withVariable("tenant", "b"))).containsExactly("21");
        assertThat(found(cached, at(9).withConnection("shop", "jdbc:sqlite::memory:")))
                .containsExactly("21");
        assertThat(found(cached, at(10))).containsExactly("21");
    }

    @Test
    void attemptsShareAReadingUnlessItUsedAVariableInWhichTheyDiffer() {
        Lookup daily = Lookup.in(Rows.from(run -> {
                    readings.incrementAndGet();
                    run.context().expand("{{ ds | upper }}");
                    return Query.of("jdbc:sqlite::memory:", "select 's' as shop, 7 as code, cast(:ds as text) as price")
                            .bind(run);
                }))
                .on("shop")
                .matching("sku", "code")
                .take("price")
                .onNoMatch(Lookup.NoMatch.DROP)
                .cachedFor(Duration.ofMinutes(10));
        Context first = at(0).withVariable("ds", "mon").withVariable("AF_RUN_ID", "1");

        assertThat(found(daily, first)).containsExactly("mon");
        assertThat(found(daily, first.withVariable("AF_RUN_ID", "2").withVariable("task_id", "b")))
                .containsExactly("mon");
        assertThat(readings).hasValue(1);
        assertThat(found(daily, first.withVariable("ds", "tue"))).containsExactly("tue");
    }

    @Test
    void aFailedReadingIsNotCached() {
        Lookup cached = lookup.onNoMatch(Lookup.NoMatch.DROP).cachedFor(Duration.ofMinutes(10));
        Context small = at(0).withLimit(Lookup.MAX_ROWS, 2);
        prices.add(new Price("w", 1, 1));
        assertThatThrownBy(() -> found(cached, small)).hasMessageContaining("maxLookupRows of 2");
        prices.set(2, new Price("s", 7, 1));
        prices.remove(0);
        assertThatThrownBy(() -> found(cached, small)).hasMessageContaining("twice");
        prices.remove(1);

        assertThat(found(cached, small)).containsExactly("20");
    }

    @OnDatabase({TestDatabase.Kind.POSTGRES, TestDatabase.Kind.SQLITE})
    void itReadsTheDatabaseThatTheRunWritesUnseenByListeners(TestDatabase database, @TempDir Path folder) {
        database.execute(
                "create table names (sku varchar(9), name varchar(9))",
                "insert into names values ('T', 'Tea'), ('R', 'Rice'), ('S', 'Salt')");
        Inbox inbox = new Inbox(folder);
        inbox.send("1.csv", "T,1");
        inbox.send("2.csv", "R,1");
        List<RunResult> heard = new ArrayList<>();
        RunListener listener = new RunListener() {
            @Override
            public void finished(RunResult result) {
                heard.add(result);
            }
        };

        Pipeline.named("stock")
                .from(inbox.archiving())
                .lookup(Lookup.in(Query.table(database.url(), "names"))
                        .on("sku")
                        .take("name"))
                .to(Table.of(database.url(), "stock").create())
                .run(Context.create().withListener(listener));

        assertThat(database.rows("select name from stock order by name")).containsExactly("Rice", "Tea");
        assertThat(heard).map(result -> result.rows().toString()).containsExactly("2 read, 2 inserted");
    }
}
