/** The pages of connections and variables. */
@NullMarked
package dev.millrace.scheduler.console.internal.settings;

import org.jspecify.annotations.NullMarked;
