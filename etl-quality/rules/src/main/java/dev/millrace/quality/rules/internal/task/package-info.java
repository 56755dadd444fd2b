/** Checks as a scheduler's tasks. */
@NullMarked
package dev.millrace.quality.rules.internal.task;

import org.jspecify.annotations.NullMarked;
