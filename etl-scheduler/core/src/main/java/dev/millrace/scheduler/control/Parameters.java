package dev.millrace.scheduler.control;

import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.scheduler.internal.json.Plain;
import dev.millrace.scheduler.store.history.DagOutline;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks the values that a run is given against its DAG's parameters. */
final class Parameters {
    private Parameters() {}

    /** The values of all parameters, as JSON. */
    static String of(DagOutline dag, Map<String, ?> given) {
        if (given.isEmpty()) {
            return dag.params();
        }
        Map<String, Object> all = new LinkedHashMap<>(Plain.readObject(dag.params()));
        Plain.readObject(Plain.write(given)).forEach((name, value) -> {
            Object standard = all.get(name);
            if (standard == null) {
                throw new ModelException("DAG " + Names.quote(dag.id()) + " has no parameter " + Names.quote(name) + "."
                        + (all.isEmpty() ? " It has none." : " It has " + Names.list(all.keySet()) + "."));
            }
            all.put(
                    name,
                    like(standard, value)
                            .orElseThrow(() -> new ModelException("The parameter " + Names.quote(name) + " of DAG "
                                    + Names.quote(dag.id()) + " takes " + kindOf(standard) + ", not "
                                    + Names.quote(String.valueOf(value)) + ".")));
        });
        return Plain.write(all);
    }

    /** A command line and a form have only text, so text is read as what the default is. */
    private static Optional<Object> like(Object standard, @Nullable Object value) {
        Optional<Object> read = Optional.ofNullable(value);
        if (value instanceof String text && !(standard instanceof String)) {
            try {
                read = Plain.find(text);
            } catch (ModelException e) {
                return Optional.empty();
            }
        }
        return read.filter(found -> kindOf(found).equals(kindOf(standard)));
    }

    private static String kindOf(Object value) {
        if (value instanceof Number) {
            return "a number";
        } else if (value instanceof Boolean) {
            return "true or false";
        } else if (value instanceof List) {
            return "a JSON list";
        }
        return value instanceof Map ? "a JSON object" : "text";
    }
}
