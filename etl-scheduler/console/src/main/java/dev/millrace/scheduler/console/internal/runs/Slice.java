package dev.millrace.scheduler.console.internal.runs;

import dev.millrace.scheduler.console.internal.web.Request;
import java.util.List;
import java.util.function.Function;

/**
 * One page of a list.
 *
 * @param first the position of its first row, from 1
 * @param previous a link, or empty
 */
record Slice<T>(List<T> rows, int first, int last, int total, String previous, String next) {
    static final int ROWS = 50;

    /** The page that a parameter of the query asks for, or the nearest that there is. */
    static <T> Slice<T> of(List<T> all, Request request, String parameter) {
        int pages = Math.max(1, (all.size() + ROWS - 1) / ROWS);
        int page =
                (int) Math.max(1, Math.min(pages, request.queryNumber(parameter).orElse(1L)));
        int from = (page - 1) * ROWS;
        int to = Math.min(all.size(), from + ROWS);
        return new Slice<>(
                all.subList(from, to),
                from + 1,
                to,
                all.size(),
                page > 1 ? Links.with(request, parameter, page - 1) + "#" + parameter : "",
                page < pages ? Links.with(request, parameter, page + 1) + "#" + parameter : "");
    }

    <R> Slice<R> map(Function<T, R> change) {
        return new Slice<>(rows.stream().map(change).toList(), first, last, total, previous, next);
    }
}
