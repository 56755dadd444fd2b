/** The console: pages and a JSON API to see and operate a scheduler. */
@NullMarked
package dev.millrace.scheduler.console;

import org.jspecify.annotations.NullMarked;
