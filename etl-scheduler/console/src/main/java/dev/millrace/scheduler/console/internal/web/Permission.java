package dev.millrace.scheduler.console.internal.web;

import dev.millrace.scheduler.console.access.Role;

/** What a route asks of its caller. */
public enum Permission {
    NONE,
    SIGNED_IN,
    SEE_RUNS,
    OPERATE,
    KEEP_SECRETS,
    SEE_USERS,
    KEEP_USERS,
    SEE_AUDIT;

    boolean isGivenTo(Role role) {
        return role == Role.ADMINISTRATOR
                || switch (this) {
                    case NONE, SIGNED_IN -> true;
                    case SEE_RUNS -> role == Role.ANALYST || role == Role.VIEWER;
                    case OPERATE, KEEP_SECRETS -> role == Role.ANALYST;
                    case SEE_USERS, SEE_AUDIT -> role == Role.SECURITY_AUDITOR;
                    case KEEP_USERS -> false;
                };
    }
}
