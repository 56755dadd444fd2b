/** Writes the audit trail. */
@NullMarked
package dev.millrace.scheduler.console.internal.audit;

import org.jspecify.annotations.NullMarked;
