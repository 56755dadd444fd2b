package dev.millrace.benchmarks.data;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** A digest of every cell of the table, which PostgreSQL and the generator each work out alone. */
public final class TableDigest {
    public static final String QUERY = """
            select count(*) || ' rows, digest ' || coalesce(sum(('x' || left(md5(concat_ws('|',
                id, order_date - date '1970-01-01', date_part('epoch', created_at), region, customer, sku, qty, price,
                paid, note)), 8))::bit(32)::int), 0)
            from orders""";

    private TableDigest() {}

    /** What the query gives for a table that holds these orders. */
    static String of(Iterable<Order> orders) {
        MessageDigest md5 = md5();
        long rows = 0;
        long sum = 0;
        for (Order order : orders) {
            String cells = order.id() + "|" + order.orderDate().toEpochDay() + "|" + order.epochSecond() + "|"
                    + order.region() + "|" + order.customer() + "|" + order.sku() + "|" + order.qty() + "|"
                    + order.price() + (order.paid() ? "|t" : "|f") + (order.note() == null ? "" : "|" + order.note());
            sum += ByteBuffer.wrap(md5.digest(cells.getBytes(StandardCharsets.UTF_8)))
                    .getInt();
            rows++;
        }
        return rows + " rows, digest " + sum;
    }

    private static MessageDigest md5() {
        try {
            return MessageDigest.getInstance("MD5");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has MD5.", e);
        }
    }
}
