package dev.millrace.scheduler.console.internal.api;

import dev.millrace.data.Names;
import dev.millrace.scheduler.console.internal.web.Caller;
import dev.millrace.scheduler.console.internal.web.Refusal;
import dev.millrace.scheduler.console.internal.web.Request;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a request gives, once it has been held to its endpoint's fields. No message quotes a value, which may be a secret. */
final class Input {
    private final Request request;
    private final Map<String, Object> values;

    private Input(Request request, Map<String, Object> values) {
        this.request = request;
        this.values = values;
    }

    /** A {@code GET} has its fields in the query, and any other request in the body. */
    static Input of(Request request, List<Field<?>> fields) {
        if (request.method().equals("GET")) {
            return new Input(request, checked("parameter", query(request, fields), fields));
        }
        checked("parameter", query(request, List.of()), List.of());
        Object body = request.body().isBlank() ? Map.of() : Json.read(request.body());
        if (!(body instanceof Map<?, ?> members)) {
            throw new Refusal(400, "The body must be a JSON object.");
        }
        return new Input(request, checked("field", Json.members(members), fields));
    }

    private static Map<String, Object> query(Request request, List<Field<?>> fields) {
        Map<String, Object> given = new LinkedHashMap<>();
        request.query().forEach((name, texts) -> {
            if (fields.stream().anyMatch(field -> field.name().equals(name) && field.isList())) {
                given.put(name, List.of(String.join(",", texts).split(",", -1)));
            } else if (texts.size() > 1) {
                throw new Refusal(400, "The parameter " + Names.quote(name) + " may be given only once.");
            } else {
                given.put(name, texts.get(0));
            }
        });
        return given;
    }

    private static Map<String, Object> checked(String noun, Map<String, Object> given, List<Field<?>> fields) {
        List<String> known = fields.stream().map(Field::name).toList();
        List<String> faults = new ArrayList<>();
        for (String name : given.keySet()) {
            if (!known.contains(name)) {
                faults.add("There is no " + noun + " " + Names.quote(name) + "." + Names.suggestion(name, known));
            }
        }
        for (Field<?> field : fields) {
            Object value = given.get(field.name());
            String subject = "The " + noun + " " + Names.quote(field.name());
            if (given.containsKey(field.name())) {
                if (value == null || field.reader().apply(value).isEmpty()) {
                    faults.add(subject + " must be " + field.expected() + ".");
                }
            } else if (field.isRequired()) {
                faults.add(subject + " is missing.");
            }
        }
        if (!faults.isEmpty()) {
            throw new Refusal(400, String.join(" ", faults));
        }
        return given;
    }

    <T> Optional<T> find(Field<T> field) {
        return Optional.ofNullable(values.get(field.name())).flatMap(field.reader());
    }

    /** Of a field that is required. */
    <T> T get(Field<T> field) {
        return find(field).orElseThrow();
    }

    Caller caller() {
        return request.caller();
    }

    String variable(String name) {
        return request.variable(name);
    }

    long id(String name) {
        return request.id(name);
    }
}
