package dev.millrace.benchmarks.data;

import java.util.Objects;
import java.util.function.Consumer;

/** A checksum over every value of the orders that a reader gave, cheap enough to be timed with it. */
public final class Tally implements Consumer<Order> {
    private long rows;
    private long sum;

    @Override
    public void accept(Order order) {
        long hash = order.id();
        hash = 31 * hash + order.orderDate().toEpochDay();
        hash = 31 * hash + order.epochSecond();
        hash = 31 * hash + order.region().hashCode();
        hash = 31 * hash + order.customer().hashCode();
        hash = 31 * hash + order.sku().hashCode();
        hash = 31 * hash + order.qty();
        hash = 31 * hash + order.price().movePointRight(2).longValueExact();
        hash = 31 * hash + Boolean.hashCode(order.paid());
        hash = 31 * hash + Objects.hashCode(order.note());
        sum = 31 * sum + hash;
        rows++;
    }

    @Override
    public String toString() {
        return rows + " rows, checksum " + Long.toHexString(sum);
    }
}
