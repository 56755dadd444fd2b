package dev.millrace.cli;

import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.history.LogLine;
import java.util.List;
import java.util.stream.Stream;

/** Reads an attempt's log a page at a time. */
final class AttemptLines {
    private static final int PAGE = 1000;

    private AttemptLines() {}

    static Stream<LogLine> after(long position, long attempt, RunLog log) {
        return Stream.iterate(
                        log.lines(attempt, position, PAGE),
                        page -> !page.isEmpty(),
                        page -> page.size() < PAGE
                                ? List.of()
                                : log.lines(attempt, page.get(PAGE - 1).position(), PAGE))
                .flatMap(List::stream);
    }
}
