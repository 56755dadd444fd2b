/** Takes what attempts and plain pipelines tell, stores it in the background, and reads it back. */
@NullMarked
package dev.millrace.scheduler.store.internal.records;

import org.jspecify.annotations.NullMarked;
