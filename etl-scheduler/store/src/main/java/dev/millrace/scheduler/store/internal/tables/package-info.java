/** How DAGs, runs, tasks and attempts become rows, and back. */
@NullMarked
package dev.millrace.scheduler.store.internal.tables;

import org.jspecify.annotations.NullMarked;
