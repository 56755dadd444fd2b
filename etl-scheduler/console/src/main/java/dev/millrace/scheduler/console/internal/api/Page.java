package dev.millrace.scheduler.console.internal.api;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Some items of many, newest first.
 *
 * @param next what to pass as {@code before} for those that follow
 */
record Page<T>(List<T> items, Optional<Long> next) {
    static final Field<Long> BEFORE = Field.whole("before", "The previous page's next.", 0, Long.MAX_VALUE);
    static final Field<Long> LIMIT = Field.whole("limit", "The most items. Default: 100.", 1, 1000);

    static int limit(Input input) {
        return input.find(LIMIT).orElse(100L).intValue();
    }

    /** Of items that were fetched with a limit of one more, which tells whether a page follows. */
    static <T> Page<T> of(List<T> found, int limit, Function<T, Long> id) {
        return found.size() > limit
                ? new Page<>(found.subList(0, limit), Optional.of(id.apply(found.get(limit - 1))))
                : new Page<>(found, Optional.empty());
    }

    static <T> Type<Page<T>> type(String name, Type<T> item) {
        return new Shape<Page<T>>()
                .with("items", item.list(), Page::items)
                .with("next", Type.WHOLE.orNull(), Page::next)
                .named(name);
    }
}
