/** Applies the rules in turns of the run log, on a thread or by hand. */
@NullMarked
package dev.millrace.scheduler.internal.engine;

import org.jspecify.annotations.NullMarked;
