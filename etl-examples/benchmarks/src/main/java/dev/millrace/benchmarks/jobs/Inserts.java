package dev.millrace.benchmarks.jobs;

import dev.millrace.benchmarks.data.Order;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.stream.Collectors;

/** How the peers write orders through JDBC. */
final class Inserts {
    static final int BATCH_ROWS = 5_000;
    static final String PLAIN = "insert into orders values (" + "?, ".repeat(Order.COLUMNS.size() - 1) + "?)";
    static final String UPSERT = PLAIN + " on conflict (id) do update set "
            + Order.COLUMNS.stream()
                    .filter(name -> !name.equals("id"))
                    .map(name -> name + " = excluded." + name)
                    .collect(Collectors.joining(", "));

    private Inserts() {}

    static void bind(Order order, PreparedStatement insert) throws SQLException {
        insert.setLong(1, order.id());
        insert.setObject(2, order.orderDate());
        insert.setObject(3, order.createdAt());
        insert.setString(4, order.region());
        insert.setString(5, order.customer());
        insert.setString(6, order.sku());
        insert.setInt(7, order.qty());
        insert.setBigDecimal(8, order.price());
        insert.setBoolean(9, order.paid());
        insert.setString(10, order.note());
    }
}
