package dev.millrace.benchmarks.jobs;

import dev.millrace.Pipeline;
import dev.millrace.benchmarks.data.Order;
import dev.millrace.extract.csv.Csv;
import dev.millrace.extract.excel.Excel;
import dev.millrace.load.jdbc.Table;
import dev.millrace.quality.rules.Rules;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Loads and reads as an application that embeds Millrace does. */
final class MillraceRows {
    private MillraceRows() {}

    static void loadCsv(String file, String url) {
        Pipeline.named("orders")
                .from(Csv.from(file))
                .to(Table.of(url, "orders"))
                .run();
    }

    /** Every order passes the filter and the rule, so the database has the same work as in a plain load. */
    static void loadRecords(String file, String url) {
        Pipeline.named("orders")
                .from(Csv.from(file))
                .as(Order.class)
                .filter(order -> order.qty() > 0)
                .check(Rules.atLeast("price", 0))
                .to(Table.of(url, "orders"))
                .run();
    }

    static void loadWorkbooks(String files, String url) {
        Pipeline.named("orders")
                .from(Excel.from(files))
                .to(Table.of(url, "orders"))
                .run();
    }

    static void read(String file, Consumer<Order> each) {
        try (Stream<Order> orders = Excel.from(file).as(Order.class).stream()) {
            orders.forEach(each);
        }
    }
}
