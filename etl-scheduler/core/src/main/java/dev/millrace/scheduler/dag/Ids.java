package dev.millrace.scheduler.dag;

import dev.millrace.data.Names;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The form of ids, and how a short one is found from within a group. The top level is the group "". */
final class Ids {
    private static final int LONGEST = 250;
    private static final Pattern FORM = Pattern.compile("[\\p{L}\\p{M}\\p{Nd}_-]+");

    private Ids() {}

    static Optional<String> fault(String id) {
        if (id.length() > LONGEST) {
            return Optional.of("an id has at most " + LONGEST + " characters, and this has " + id.length() + ".");
        }
        return FORM.matcher(id).matches()
                ? Optional.empty()
                : Optional.of(Names.quote(id) + " is not an id: use letters, digits, _ and -."
                        + (id.contains(".") ? " Dots come only from groups." : ""));
    }

    static String checked(String id) {
        fault(id).ifPresent(text -> {
            throw new IllegalArgumentException(text);
        });
        return id;
    }

    static String in(String group, String name) {
        return group.isEmpty() ? name : group + "." + name;
    }

    static String groupOf(String id) {
        return id.substring(0, Math.max(0, id.lastIndexOf('.')));
    }

    /** What a task or group means by a name: a sibling, else one further out, and only last of all itself. */
    static Optional<String> resolve(String name, String from, Predicate<String> exists) {
        String itself = null;
        String group = from;
        do {
            group = groupOf(group);
            String id = in(group, name);
            if (exists.test(id)) {
                if (!id.equals(from) && !from.startsWith(id + ".")) {
                    return Optional.of(id);
                }
                itself = id;
            }
        } while (!group.isEmpty());
        return Optional.ofNullable(itself);
    }
}
