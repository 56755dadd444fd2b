package dev.millrace.scheduler.internal.rules;

import dev.millrace.scheduler.store.history.RunRecord;
import java.util.HashSet;
import java.util.Set;

/** Which runs an instance works on: all, or one run and those that it triggers. */
public final class Scope {
    private final Set<Long> family = new HashSet<>();

    private Scope() {}

    public static Scope everything() {
        return new Scope();
    }

    /** It makes no scheduled run, and neither a pause nor other active runs hold its own back. */
    public static Scope ofRun(long id) {
        Scope scope = new Scope();
        scope.family.add(id);
        return scope;
    }

    boolean isEverything() {
        return family.isEmpty();
    }

    /** Must see a parent before its children. */
    void notice(RunRecord run) {
        if (run.parent().isPresent() && family.contains(run.parent().getAsLong())) {
            family.add(run.id());
        }
    }

    boolean covers(RunRecord run) {
        return isEverything() || family.contains(run.id());
    }
}
