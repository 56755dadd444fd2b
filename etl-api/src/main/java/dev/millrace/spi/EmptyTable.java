package dev.millrace.spi;

import dev.millrace.data.Origin;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table that gave no row, with what its head and footer state. Such values travel on the rows, so without this
 * nothing would learn that a footer says 100 above no data.
 *
 * @param stated by the producer's names for the attributes; text where a value won't convert, and null where it is absent
 */
public record EmptyTable(Origin origin, Map<String, @Nullable Object> stated) {
    public EmptyTable {
        stated = Collections.unmodifiableMap(new LinkedHashMap<>(stated));
    }
}
