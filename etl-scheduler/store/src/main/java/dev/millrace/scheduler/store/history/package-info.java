/** What the run log holds, as values. */
@NullMarked
package dev.millrace.scheduler.store.history;

import org.jspecify.annotations.NullMarked;
