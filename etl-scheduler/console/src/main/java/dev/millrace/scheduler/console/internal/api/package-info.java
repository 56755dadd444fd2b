/** The JSON API. */
@NullMarked
package dev.millrace.scheduler.console.internal.api;

import org.jspecify.annotations.NullMarked;
