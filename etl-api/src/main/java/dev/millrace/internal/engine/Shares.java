package dev.millrace.internal.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** How many rows each part of one transaction gave to each consumer. */
final class Shares {
    private record Share(String part, Writers writers, Map<String, Long> rows) {}

    private final List<List<Share>> parts = new ArrayList<>();
    private final Map<Writers, Map<String, Long>> shared = new HashMap<>();

    /** Gives a part that has ended all that its consumers took since the last one. */
    void partEnded(String part, List<Writers> reached) {
        List<Share> shares = new ArrayList<>();
        for (Writers writers : reached) {
            Map<String, Long> taken = writers.taken();
            Map<String, Long> before = shared.getOrDefault(writers, Map.of());
            Map<String, Long> rows = new LinkedHashMap<>(taken);
            rows.replaceAll((consumer, count) -> count - before.getOrDefault(consumer, 0L));
            shares.add(new Share(part, writers, rows));
            shared.put(writers, taken);
        }
        parts.add(shares);
    }

    /** Tells of each part, once the writers have finished. */
    void tell(Journal journal) {
        Map<Writers, Long> partsOf = parts.stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(Share::writers, Collectors.counting()));
        for (List<Share> shares : parts) {
            Map<String, OptionalLong> rows = new LinkedHashMap<>();
            for (Share share : shares) {
                share.writers().taken().forEach((consumer, total) -> {
                    OptionalLong own = partsOf.getOrDefault(share.writers(), 0L) == 1
                            ? OptionalLong.of(total)
                            : ownRows(share, consumer, total);
                    if (!own.equals(OptionalLong.of(0)) || share.writers().takesAll(consumer)) {
                        rows.merge(consumer, own, Shares::sum);
                    }
                });
            }
            shares.stream().findFirst().ifPresent(share -> journal.loaded(share.part(), rows));
        }
    }

    /** Rows that came or were refused after the last part, as behind a sort, may be any part's. */
    private OptionalLong ownRows(Share share, String consumer, long total) {
        long duringParts = shared.getOrDefault(share.writers(), Map.of()).getOrDefault(consumer, 0L);
        return total == duringParts ? OptionalLong.of(share.rows().getOrDefault(consumer, 0L)) : OptionalLong.empty();
    }

    private static OptionalLong sum(OptionalLong one, OptionalLong other) {
        return one.isPresent() && other.isPresent()
                ? OptionalLong.of(one.getAsLong() + other.getAsLong())
                : OptionalLong.empty();
    }
}
