package dev.millrace.load.jdbc;

import dev.millrace.data.Row;
import java.util.Set;

/** Watches whether a whole number in the key rises from each row to the next, which proves that no key is repeated. */
final class KeyOrder {
    /** Types in which different numbers stay different. */
    private static final Set<String> EXACT = Set.of("smallint", "int", "integer", "bigint");

    private final int position;
    private boolean rising;
    private long last = Long.MIN_VALUE;

    KeyOrder(Target target) {
        this.position = target.key().stream()
                .filter(i -> EXACT.contains(target.columns().get(i).sqlType()))
                .findFirst()
                .orElse(-1);
        this.rising = position >= 0;
    }

    void see(Row row) {
        if (!rising) {
            return;
        }
        Object value = row.get(position);
        if (value instanceof Long || value instanceof Integer) {
            long next = ((Number) value).longValue();
            rising = next > last;
            last = next;
        } else {
            rising = false;
        }
    }

    boolean mayRepeat() {
        return !rising;
    }
}
