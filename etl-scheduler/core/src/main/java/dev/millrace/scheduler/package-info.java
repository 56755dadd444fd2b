/** Runs DAGs in the application's process. */
@NullMarked
package dev.millrace.scheduler;

import org.jspecify.annotations.NullMarked;
