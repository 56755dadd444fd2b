/** Turns, leases and watches. */
@NullMarked
package dev.millrace.scheduler.store.internal.turn;

import org.jspecify.annotations.NullMarked;
