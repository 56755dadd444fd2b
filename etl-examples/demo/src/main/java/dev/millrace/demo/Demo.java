package dev.millrace.demo;

import dev.millrace.BadRows;
import dev.millrace.Pipeline;
import dev.millrace.data.ColumnName;
import dev.millrace.extract.excel.Excel;
import dev.millrace.extract.jdbc.Sql;
import dev.millrace.load.jdbc.Table;
import dev.millrace.run.Context;
import dev.millrace.run.RunListener;
import dev.millrace.run.RunResult;
import dev.millrace.scheduler.Scheduler;
import dev.millrace.scheduler.dag.Dag;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.history.AttemptRecord;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.scheduler.task.LocalFiles;
import dev.millrace.scheduler.task.Sensors;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Writes a monthly sales report, loads it in a small DAG, and prints what was loaded and what was rejected. */
public final class Demo {
    /** The record is the schema: it finds the report's columns and makes the table's. */
    record Sale(
            @ColumnName("Order") long id,
            String region,
            LocalDate soldOn,
            String product,
            @ColumnName("Sales / Units") int units,
            @ColumnName("Sales / Amount, EUR") BigDecimal amount) {}

    private Demo() {}

    /** Leaves its files in the folder {@code demo}. */
    public static void main(String[] args) throws IOException, SQLException {
        run(Path.of("demo"), System.out);
    }

    static void run(Path folder, PrintStream out) throws IOException, SQLException {
        Path report = Files.createDirectories(folder).resolve("sales-2026-05.xlsx");
        Path database = folder.resolve("sales.db");
        Files.deleteIfExists(database);
        SalesReport.write(report);
        String url = "jdbc:sqlite:" + database;

        Pipeline sales = Pipeline.named("sales")
                .from(Excel.from(report)
                        .sheet("Sales")
                        .namesAt("^Order$")
                        .namesSpan(2)
                        .skipRows("^Subtotal")
                        .tailAt("^Grand total"))
                .as(Sale.class)
                .filter(sale -> sale.amount().signum() > 0)
                .onBadRow(BadRows.setAside().atMost(5))
                .to(Table.of(url, "sales").create().upsertOn("id"));
        Dag dag = Dag.named("sales")
                .task("wait", Sensors.files(LocalFiles.at(report.toString())).timeout(Duration.ofMinutes(1)))
                .task("load", sales, task -> task.after("wait"))
                .task(
                        "total",
                        Sql.of(url).text("select count(*) as orders, sum(units) as units from sales"),
                        task -> task.after("load"))
                .build();

        out.println("Report:   " + report.toAbsolutePath());
        out.println("Database: " + database.toAbsolutePath());
        RunResult result = runOnce(dag, out);
        out.println("\nLoaded:");
        printTable(url, out);
        out.println("\nRejected:");
        result.badRows().forEach(row -> row.problems().forEach(problem -> out.println("  " + problem)));
        out.println("\nNot data:");
        result.leftOut().forEach((why, rows) -> out.println("  " + why + ": " + rows));
        out.println("\nRows:      " + result.rows());
        out.println("Run again: " + sales.run().rows());
    }

    /** Prints how each task ended, and gives the result of the load. */
    private static RunResult runOnce(Dag dag, PrintStream out) {
        List<RunResult> loads = new CopyOnWriteArrayList<>();
        Context context = Context.create().withListener(new RunListener() {
            @Override
            public void finished(RunResult result) {
                loads.add(result);
            }
        });
        try (RunLog log = RunLog.inMemory()) {
            RunRecord run = Scheduler.on(log).context(context).add(dag).run(dag.id(), Map.of());
            out.println("\nDAG " + dag.id() + ": " + run.state());
            for (AttemptRecord attempt : log.attempts(run.id())) {
                out.printf(Locale.ROOT, "  %-6s %s%n", attempt.task(), attempt.state());
            }
            if (run.state() != RunState.SUCCESS) {
                throw new IllegalStateException("The DAG failed: " + log.attempts(run.id()));
            }
            log.tasks(run.id()).stream()
                    .filter(task -> task.task().equals("total"))
                    .forEach(task ->
                            out.println("  The value of total: " + task.value().orElseThrow()));
        }
        return loads.get(0);
    }

    private static void printTable(String url, PrintStream out) throws SQLException {
        try (var connection = DriverManager.getConnection(url);
                var query = connection.createStatement();
                var rows = query.executeQuery(
                        "select id, region, sold_on, product, units, amount from sales order by id")) {
            out.println("  id    region  sold_on     product            units    amount");
            while (rows.next()) {
                out.printf(
                        Locale.ROOT,
                        "  %-5d %-7s %-11s %-18s %5d %9.2f%n",
                        rows.getLong("id"),
                        rows.getString("region"),
                        rows.getString("sold_on"),
                        rows.getString("product"),
                        rows.getInt("units"),
                        rows.getBigDecimal("amount"));
            }
        }
    }
}
