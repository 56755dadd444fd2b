package dev.millrace.benchmarks.jobs;

import com.zaxxer.hikari.HikariDataSource;
import dev.millrace.benchmarks.data.Order;
import java.io.File;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;

/** The streaming reader of fastexcel, alone and with JDBC batches in one transaction. */
final class Fastexcel {
    private Fastexcel() {}

    static void read(String file, Consumer<Order> each) throws IOException {
        try (ReadableWorkbook book = new ReadableWorkbook(new File(file));
                Stream<Row> rows = book.getFirstSheet().openStream()) {
            rows.skip(1).map(Fastexcel::order).forEach(each);
        }
    }

    static void load(String file, String url) throws IOException, SQLException {
        try (HikariDataSource pool = Pools.forBatches(url);
                Connection connection = pool.getConnection();
                PreparedStatement insert = connection.prepareStatement(Inserts.PLAIN)) {
            connection.setAutoCommit(false);
            read(file, order -> add(order, insert));
            insert.executeBatch();
            connection.commit();
        }
    }

    private static void add(Order order, PreparedStatement insert) {
        try {
            Inserts.bind(order, insert);
            insert.addBatch();
            if (order.id() % Inserts.BATCH_ROWS == 0) {
                insert.executeBatch();
            }
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot insert the batch of order " + order.id() + ".", e);
        }
    }

    private static Order order(Row row) {
        return new Order(
                row.getCell(0).asNumber().longValue(),
                Serials.date(row.getCell(1).asNumber().doubleValue()),
                Serials.dateTime(row.getCell(2).asNumber().doubleValue()),
                row.getCell(3).asString(),
                row.getCell(4).asString(),
                row.getCell(5).asString(),
                row.getCell(6).asNumber().intValue(),
                row.getCell(7).asNumber(),
                row.getCell(8).asBoolean(),
                row.hasCell(9) ? row.getCell(9).asString() : null);
    }
}
