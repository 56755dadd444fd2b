package dev.millrace.scheduler.store;

import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.run.SecretSource.Kind;
import dev.millrace.scheduler.store.internal.sql.Values;

/** What a connection or a variable is stored under. */
record SecretName(Kind kind, String name) {
    private static final int LONGEST = 250;

    /** A name is not quoted here, since a URL that was given in its place may hold a password. */
    SecretName checked() {
        if (name.isBlank()
                || name.length() > LONGEST
                || !name.equals(name.strip())
                || !name.equals(Values.text(name))
                || name.matches("(?s)jdbc:.*|.*(://|[=\\p{Cc}]).*")) {
            throw new ModelException("The name of a " + kind + " has 1 to " + LONGEST + " characters, with no =, no"
                    + " control character and no space at either end, and is not a URL.");
        }
        return this;
    }

    @Override
    public String toString() {
        return "the " + kind + " " + Names.quote(name);
    }
}
