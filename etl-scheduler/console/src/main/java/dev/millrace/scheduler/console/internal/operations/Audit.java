package dev.millrace.scheduler.console.internal.operations;

import dev.millrace.scheduler.console.internal.web.Caller;

/** Where each sign-in and change is recorded. */
@FunctionalInterface
public interface Audit {
    /**
     * Records one event.
     *
     * @param action such as {@code dag.trigger}
     * @param subject what it was done to
     * @param detail what changed, without any secret
     */
    void record(Caller caller, String action, String subject, String detail);
}
