package dev.millrace.scheduler.console.internal.runs;

import dev.millrace.scheduler.console.internal.web.Request;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.history.LogLine;
import java.util.List;
import java.util.Optional;

/**
 * Some lines of a log: its end, unless the query names a position {@code before} or {@code after} them.
 *
 * @param first the position of its first line
 * @param earlier whether the log has lines before these
 */
record LogWindow(List<LogLine> lines, long first, long last, boolean earlier, boolean later) {
    static final int LINES = 200;

    static LogWindow of(RunLog log, long attempt, Request request) {
        Optional<Long> after = request.queryNumber("after");
        Optional<Long> before = request.queryNumber("before");
        List<LogLine> lines = after.map(position -> log.lines(attempt, position, LINES))
                .orElseGet(() -> log.linesBefore(attempt, before.orElse(Long.MAX_VALUE), LINES));
        long first = lines.isEmpty() ? after.orElse(0L) : lines.get(0).position();
        long last = lines.isEmpty() ? first : lines.get(lines.size() - 1).position();
        return new LogWindow(
                lines,
                first,
                last,
                !log.linesBefore(attempt, first, 1).isEmpty(),
                (after.isPresent() || before.isPresent())
                        && !log.lines(attempt, last, 1).isEmpty());
    }
}
