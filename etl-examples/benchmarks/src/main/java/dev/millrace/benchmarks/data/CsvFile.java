package dev.millrace.benchmarks.data;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** Writes orders as CSV, with quotes only where they are needed. */
final class CsvFile {
    private CsvFile() {}

    static void write(Iterable<Order> orders, Path file) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(String.join(",", Order.COLUMNS) + "\r\n");
            for (Order order : orders) {
                out.write(order.id() + "," + order.orderDate() + ","
                        + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(order.createdAt()) + "," + field(order.region())
                        + "," + field(order.customer()) + "," + field(order.sku()) + "," + order.qty() + ","
                        + order.price() + "," + order.paid() + "," + field(order.note()) + "\r\n");
            }
        }
    }

    private static String field(@Nullable String text) {
        if (text == null) {
            return "";
        }
        return text.indexOf(',') < 0 && text.indexOf('"') < 0 ? text : '"' + text.replace("\"", "\"\"") + '"';
    }
}
