package dev.millrace.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
    @Test
    void theReportLoadsAndItsBadCellsAreNamed(@TempDir Path folder) throws Exception {
        var out = new ByteArrayOutputStream();

        Demo.run(folder, new PrintStream(out, true, StandardCharsets.UTF_8));

        assertThat(out.toString(StandardCharsets.UTF_8))
                .containsSubsequence(
                        "DAG sales: success",
                        "wait   success",
                        "load   success",
                        "total  success",
                        "[{\"orders\":7,\"units\":488}]",
                        "Loaded:",
                        "Hand grinder",
                        "1402.20",
                        "Rejected:",
                        "Sales!E8 (units)",
                        "12 kg",
                        "Sales!C14 (sold_on)",
                        "32.05.2026",
                        "Sales!F19 (amount)",
                        "#N/A",
                        "11 read, 1 filtered, 3 rejected, 7 inserted",
                        "11 read, 1 filtered, 3 rejected, 7 unchanged");
        assertThat(stored(folder.resolve("sales.db")))
                .containsExactly(
                        "1041 North 2026-05-04 Espresso beans 40 736.00",
                        "1042 North 2026-05-06 Filter paper 120 354.00",
                        "1043 South 2026-05-07 Espresso beans 65 1196.00",
                        "1044 West 2026-05-08 Cold brew kit 15 673.50",
                        "1053 North 2026-05-21 Hand grinder 18 1402.20",
                        "1055 South 2026-05-27 Sencha tea 30 519.00",
                        "1056 West 2026-05-29 Filter paper 200 590.00");
    }

    private static List<String> stored(Path database) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (var connection = DriverManager.getConnection("jdbc:sqlite:" + database);
                var query = connection.createStatement();
                var rows = query.executeQuery(
                        "select printf('%d %s %s %s %d %.2f', id, region, sold_on, product, units, amount) from sales order by id")) {
            while (rows.next()) {
                lines.add(rows.getString(1));
            }
        }
        return lines;
    }
}
