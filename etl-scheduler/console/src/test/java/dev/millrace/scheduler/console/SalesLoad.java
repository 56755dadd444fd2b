package dev.millrace.scheduler.console;

import dev.millrace.Pipeline;
import dev.millrace.extract.csv.Csv;
import dev.millrace.load.jdbc.Table;
import dev.millrace.quality.rules.Rules;
import dev.millrace.scheduler.dag.Dag;
import dev.millrace.task.Task;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;

/** A DAG that loads the CSV files of a folder into SQLite. */
record SalesLoad(Path folder) {
    public record Sale(long id, BigDecimal amount) {}

    void write(String file, String secondAmount) {
        try {
            Files.writeString(folder.resolve(file), "id,amount\n1,10.5\n2," + secondAmount + "\n3,7\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Pipeline pipeline() {
        return Pipeline.named("import")
                .from(Csv.from(folder + "/*.csv"))
                .as(Sale.class)
                .check(Rules.unique("id"))
                .to(Table.of("jdbc:sqlite:" + folder.resolve("dwh.db"), "sales")
                        .create()
                        .upsertOn("id"));
    }

    Dag dag() {
        return Dag.named("sales")
                .schedule("0 6 * * *", ZoneId.of("Europe/Berlin"))
                .param("region", "north")
                .task(
                        "fetch",
                        Task.of(attempt ->
                                attempt.log("Region: " + attempt.params().get("region"))))
                .task("load", pipeline(), task -> task.after("fetch"))
                .task("report", Task.of(attempt -> {}), task -> task.after("load"))
                .build();
    }
}
