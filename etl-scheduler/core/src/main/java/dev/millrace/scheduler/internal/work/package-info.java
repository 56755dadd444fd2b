/** Runs the code of tasks and callbacks. */
@NullMarked
package dev.millrace.scheduler.internal.work;

import org.jspecify.annotations.NullMarked;
