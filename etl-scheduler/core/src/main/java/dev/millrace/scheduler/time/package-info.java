/** When a DAG runs, and which data interval each run covers. Start at {@link dev.millrace.scheduler.time.Schedule}. */
@NullMarked
package dev.millrace.scheduler.time;

import org.jspecify.annotations.NullMarked;
