package dev.millrace.examples.recipes;

import dev.millrace.Pipeline;
import dev.millrace.extract.csv.Csv;
import dev.millrace.load.jdbc.Table;
import dev.millrace.scheduler.dag.Dag;
import dev.millrace.scheduler.task.LocalFiles;
import dev.millrace.scheduler.task.Sensors;
import dev.millrace.task.Sensor;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;

/** Loads a file of sales on each weekday morning. Its test runs a month of this on a manual scheduler. */
public final class WeekdaySales {
    /** A line of a file, and a row of the table. */
    public record Sale(long id, BigDecimal amount) {}

    private WeekdaySales() {}

    /** Each day's file is named for the day on which its interval starts. The context has the connection {@code dwh}. */
    public static Dag dag(Path inbox) {
        String file = inbox + "/{{ ds }}.csv";
        Pipeline load = Pipeline.named("sales")
                .from(Csv.from(file))
                .as(Sale.class)
                .to(Table.on("dwh", "sales").create().upsertOn("id"));
        Sensor delivered = Sensors.files(LocalFiles.at(file))
                .pokeInterval(Duration.ofMinutes(15))
                .timeout(Duration.ofHours(2))
                .softFail();
        return Dag.named("sales")
                .schedule("0 6 * * MON-FRI", ZoneId.of("Europe/Berlin"))
                .task("wait", delivered)
                .task("load", load, task -> task.after("wait").retries(2))
                .build();
    }
}
