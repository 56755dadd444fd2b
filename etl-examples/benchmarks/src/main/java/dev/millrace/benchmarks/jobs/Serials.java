package dev.millrace.benchmarks.jobs;

import dev.millrace.benchmarks.data.Order;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Types a sheet's numbers for the peers, by the shortest way. */
final class Serials {
    private Serials() {}

    static LocalDate date(double serial) {
        return LocalDate.ofEpochDay((long) serial - Order.SERIAL_OF_EPOCH);
    }

    static LocalDateTime dateTime(double serial) {
        return LocalDateTime.ofEpochSecond(Math.round((serial - Order.SERIAL_OF_EPOCH) * 86_400), 0, ZoneOffset.UTC);
    }
}
