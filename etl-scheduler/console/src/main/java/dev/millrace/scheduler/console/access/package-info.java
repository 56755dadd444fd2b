/** Who may use the console. */
@NullMarked
package dev.millrace.scheduler.console.access;

import org.jspecify.annotations.NullMarked;
