package dev.millrace.scheduler.console.internal.api;

import dev.millrace.scheduler.console.internal.web.Permission;
import dev.millrace.scheduler.console.internal.web.Response;
import dev.millrace.scheduler.console.internal.web.Route;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * An operation of the API. Its route and its description are both made from this.
 *
 * @param id what a generated client calls it
 * @param call the method and the path, such as {@code GET /runs/{run}}
 */
record Endpoint<T>(
        String id,
        String call,
        String summary,
        Permission permission,
        List<Field<?>> fields,
        Type<T> answer,
        Function<Input, T> work) {
    static final String ROOT = "/api/v1";

    /** An endpoint that still lacks its answer. */
    record Draft(String id, String call, String summary, Permission permission, List<Field<?>> fields) {
        Draft taking(Field<?>... taken) {
            return new Draft(id, call, summary, permission, List.of(taken));
        }

        <T> Endpoint<T> answering(Type<T> answer, Function<Input, T> work) {
            return new Endpoint<>(id, call, summary, permission, fields, answer, work);
        }
    }

    static Draft of(String id, String call, Permission permission, String summary) {
        return new Draft(id, call, summary, permission, List.of());
    }

    String method() {
        return call.substring(0, call.indexOf(' '));
    }

    String path() {
        return ROOT + call.substring(call.indexOf(' ') + 1);
    }

    Route route() {
        return new Route(
                method(),
                path(),
                permission,
                request -> Response.json(Objects.requireNonNull(answer.write(work.apply(Input.of(request, fields))))));
    }
}
