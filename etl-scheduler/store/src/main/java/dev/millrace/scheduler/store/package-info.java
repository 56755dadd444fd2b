/** The run log, and the connections and variables that are stored beside it. */
@NullMarked
package dev.millrace.scheduler.store;

import org.jspecify.annotations.NullMarked;
