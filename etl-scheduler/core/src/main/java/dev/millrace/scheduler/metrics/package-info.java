/** The scheduler's metrics. Only this package needs Micrometer, which the application adds. */
@NullMarked
package dev.millrace.scheduler.metrics;

import org.jspecify.annotations.NullMarked;
