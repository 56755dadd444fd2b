/** The tasks and sensors that need no adapter. Start at {@link Tasks} and {@link Sensors}. */
@NullMarked
package dev.millrace.scheduler.task;

import org.jspecify.annotations.NullMarked;
