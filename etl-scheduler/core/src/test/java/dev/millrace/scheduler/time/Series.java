package dev.millrace.scheduler.time;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Short ways to write and to collect intervals. */
final class Series {
    private Series() {}

    /** The first intervals that a scheduler would run with catch-up. */
    static List<Interval> first(int count, Schedule schedule) {
        return Stream.iterate(
                        schedule.next(Optional.empty(), Instant.EPOCH, true),
                        Optional::isPresent,
                        last -> schedule.next(last, Instant.EPOCH, true))
                .limit(count)
                .map(Optional::orElseThrow)
                .toList();
    }

    /** Reads a day, or a day with hours and minutes, in UTC. */
    static Instant at(String time) {
        return Instant.parse(time + (time.contains("T") ? ":00Z" : "T00:00:00Z"));
    }

    static Interval span(String start, String end) {
        return new Interval(at(start), at(end));
    }
}
