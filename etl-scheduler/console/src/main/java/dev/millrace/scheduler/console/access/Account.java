package dev.millrace.scheduler.console.access;

import dev.millrace.scheduler.store.spi.AccountRecord;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/**
 * A user of the console.
 *
 * @param local false for a user of the directory, whose roles are those of the last sign-in
 */
public record Account(String name, Set<Role> roles, boolean blocked, boolean local) {
    /** For the console. A role that this release doesn't know gives nothing. */
    public static Account of(AccountRecord stored) {
        Set<Role> roles = EnumSet.allOf(Role.class);
        roles.removeIf(role -> !stored.roles().contains(role.name()));
        return new Account(
                stored.name(),
                Collections.unmodifiableSet(roles),
                stored.blocked(),
                stored.passwordHash().isPresent());
    }
}
