/** Triggers, pauses, cancels, clears and backfills, from any process that can reach the run log. */
@NullMarked
package dev.millrace.scheduler.control;

import org.jspecify.annotations.NullMarked;
