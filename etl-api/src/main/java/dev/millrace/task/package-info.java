/** What a scheduler runs: tasks, sensors, and what an attempt is given and gives back. */
@NullMarked
package dev.millrace.task;

import org.jspecify.annotations.NullMarked;
