package dev.millrace.run;

import java.util.AbstractMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Notes which variables some work reads, so that its result may serve a scheduler's other attempts, each of which has
 * variables of its own. Any other variable counts even if it was not read, since an application may set it to tell
 * tenants apart.
 */
public final class SettingsInUse {
    private static final Pattern OF_ATTEMPTS = Pattern.compile("ds|ds_nodash|ts|data_interval_(start|end)"
            + "|(dag|run|task)_id|try_number|params|values|item|item_index|event|reason"
            + "|AF_((DAG|RUN|TASK|JOB|OP|OP_INS)_ID|TRY_NUMBER|EXECUTION_(DATE|TS)|DF_NOW|PARAMS)");

    private final Context original;
    private final Set<String> asked = ConcurrentHashMap.newKeySet();
    private volatile boolean listed;

    public SettingsInUse(Context context) {
        this.original = context.withoutListeners();
    }

    /** The context to do the work with. It has no listeners. */
    public Context context() {
        return original.withVariables(new Noting());
    }

    /** Whether the work so far would have read the same settings from another context. */
    public boolean holdFor(Context other) {
        return relevant(original).hasSettingsOf(relevant(other));
    }

    private Context relevant(Context context) {
        Map<String, Object> variables = new HashMap<>(context.ownVariables());
        variables
                .keySet()
                .removeIf(name -> !listed
                        && !asked.contains(name)
                        && OF_ATTEMPTS.matcher(name).matches());
        return context.withVariables(variables);
    }

    /** The variables, of which one may be seen without being noted: every run asks for its id, as a label. */
    final class Noting extends AbstractMap<String, Object> {
        @Override
        public @Nullable Object get(@Nullable Object name) {
            asked.add(String.valueOf(name));
            return original.ownVariables().get(name);
        }

        @Override
        public Set<Entry<String, Object>> entrySet() {
            listed = true;
            return original.ownVariables().entrySet();
        }

        Context unnoted() {
            return original;
        }
    }
}
