package dev.millrace.scheduler.console.internal.api;

import dev.millrace.scheduler.console.internal.web.Permission;
import dev.millrace.scheduler.console.internal.web.Refusal;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.history.AttemptRecord;
import dev.millrace.scheduler.store.history.LogLine;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Reads what an attempt recorded. */
record AttemptEndpoints(RunLog log) {
    private static final Field<Long> AFTER = Field.whole("after", "The last position seen.", 0, Long.MAX_VALUE);

    List<Endpoint<?>> all() {
        return List.of(
                Endpoint.of("getAttempt", "GET /attempts/{attempt}", Permission.SEE_RUNS, "An attempt")
                        .answering(RunTypes.ATTEMPT, this::attempt),
                Endpoint.of("listLines", "GET /attempts/{attempt}/lines", Permission.SEE_RUNS, "Its next log lines")
                        .taking(AFTER, Page.LIMIT)
                        .answering(AttemptTypes.LINE.listed("Lines"), this::lines),
                part("Loads", "The pipelines that it ran", AttemptTypes.LOAD, log::loads),
                part("Documents", "The documents that it met", AttemptTypes.DOCUMENT, log::documents),
                part("Problems", "Its bad cells, rows and documents", AttemptTypes.PROBLEM, log::problems),
                part("Checks", "The verdicts of its quality rules", AttemptTypes.CHECK, log::checks));
    }

    private <T> Endpoint<List<T>> part(String name, String summary, Type<T> type, Function<Long, List<T>> read) {
        String call = "GET /attempts/{attempt}/" + name.toLowerCase(Locale.ROOT);
        return Endpoint.of("list" + name, call, Permission.SEE_RUNS, summary)
                .answering(type.listed(name), input -> read.apply(attempt(input).id()));
    }

    private List<LogLine> lines(Input input) {
        return log.lines(attempt(input).id(), input.find(AFTER).orElse(0L), Page.limit(input));
    }

    private AttemptRecord attempt(Input input) {
        long id = input.id("attempt");
        return log.attempt(id).orElseThrow(() -> Refusal.notFound("attempt " + id));
    }
}
