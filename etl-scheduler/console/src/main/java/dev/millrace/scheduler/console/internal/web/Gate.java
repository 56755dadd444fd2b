package dev.millrace.scheduler.console.internal.web;

/** Stands before every route: finds out who calls, and lets the handler answer only if they may. */
@FunctionalInterface
public interface Gate {
    Response pass(Request request, Route route);
}
