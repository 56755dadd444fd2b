/** DAGs as JSON files: one with {@link dev.millrace.scheduler.file.DagFile}, many with {@link dev.millrace.scheduler.file.DagFolder}. */
@NullMarked
package dev.millrace.scheduler.file;

import org.jspecify.annotations.NullMarked;
