/** The ways in which the records of runs and tasks change. */
@NullMarked
package dev.millrace.scheduler.internal.state;

import org.jspecify.annotations.NullMarked;
