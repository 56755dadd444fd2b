package dev.millrace.scheduler.task;

import dev.millrace.data.Annotation;
import dev.millrace.data.Entity;
import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Checks that settings are there, without reading them: their templates have no values yet. */
final class Required {
    private Required() {}

    /** The settings, which have at least one of these annotations. */
    static Entity anyOf(Entity settings, Annotation<?>... annotations) {
        if (Arrays.stream(annotations).noneMatch(settings::has)) {
            throw new ModelException("The task " + Names.quote(settings.name()) + " needs "
                    + Arrays.stream(annotations).map(Annotation::name).collect(Collectors.joining(" or ")) + ".");
        }
        return settings;
    }
}
