/** Parameters and tasks' values as JSON. */
@NullMarked
package dev.millrace.scheduler.internal.json;

import org.jspecify.annotations.NullMarked;
