/** The pages of DAGs, runs and attempts. */
@NullMarked
package dev.millrace.scheduler.console.internal.runs;

import org.jspecify.annotations.NullMarked;
