/** What to run and in which order: start at {@link dev.millrace.scheduler.dag.Dag}. */
@NullMarked
package dev.millrace.scheduler.dag;

import org.jspecify.annotations.NullMarked;
