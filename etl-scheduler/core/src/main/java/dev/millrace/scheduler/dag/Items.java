package dev.millrace.scheduler.dag;

import dev.millrace.data.Entity;
import dev.millrace.data.Names;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tasks that give a {@code forEach} its list. */
final class Items {
    static final String PARAM = "param";

    private Items() {}

    static Object checked(Object plain) {
        if (plain instanceof List<?> list && list.stream().anyMatch(item -> item == null)) {
            throw new IllegalArgumentException("the list holds a null");
        }
        if (plain instanceof String || plain instanceof List || param(plain).isPresent()) {
            return plain;
        }
        throw new IllegalArgumentException("expected a task's id, a list, or {\"param\": \"name\"}");
    }

    static Optional<String> param(Object plain) {
        return plain instanceof Map<?, ?> map && map.size() == 1 && map.get(PARAM) instanceof String name
                ? Optional.of(name)
                : Optional.empty();
    }

    static Task ofTask(String id) {
        return attempt -> list("the value of task " + Names.quote(id), attempt.valueOf(id));
    }

    static Task ofParam(String name) {
        return attempt -> list(
                "the parameter " + Names.quote(name),
                Optional.ofNullable(attempt.params().get(name)));
    }

    static Task ofList(Object list) {
        Entity written = Entity.of("task").with(TaskAnnotations.FOR_EACH, list);
        return attempt -> Outcome.done(attempt.context().expand(written).get(TaskAnnotations.FOR_EACH));
    }

    private static Outcome list(String what, Optional<Object> value) {
        return value.filter(List.class::isInstance)
                .map(Outcome::done)
                .orElseGet(() -> Outcome.failed(
                        "forEach needs a list, but " + what + (value.isEmpty() ? " is missing." : " is not one.")));
    }
}
