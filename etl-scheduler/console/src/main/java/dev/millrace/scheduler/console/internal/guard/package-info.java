/** Signing in, sessions, tokens, users and the audit trail. */
@NullMarked
package dev.millrace.scheduler.console.internal.guard;

import org.jspecify.annotations.NullMarked;
