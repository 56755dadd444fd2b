package dev.millrace.scheduler.console.internal.guard;

import dev.millrace.scheduler.console.access.Role;
import java.util.Optional;
import java.util.Set;

/** Knows the users who have no local account. It throws a {@code Refusal} if it can't answer. */
public interface Directory {
    /** For a console with local accounts only. */
    Directory NONE = (name, password) -> Optional.empty();

    /** A user under the directory's own name for them. */
    record Member(String name, Set<Role> roles) {}

    /** Looks the name up, and gives the user if the password is theirs. An empty one is nobody's. */
    Optional<Member> check(String name, String password);
}
