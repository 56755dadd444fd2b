package dev.millrace.benchmarks.data;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of the files, and of the table. */
public record Order(
        long id,
        LocalDate orderDate,
        LocalDateTime createdAt,
        String region,
        String customer,
        String sku,
        int qty,
        BigDecimal price,
        boolean paid,
        @Nullable String note) {
    public static final List<String> COLUMNS =
            List.of("id", "order_date", "created_at", "region", "customer", "sku", "qty", "price", "paid", "note");

    /** The number that a sheet stores for 1970-01-01. */
    public static final int SERIAL_OF_EPOCH = 25_569;

    long epochSecond() {
        return createdAt.toEpochSecond(ZoneOffset.UTC);
    }
}
