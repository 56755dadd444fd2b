/** What runs next, given these states and this time. Nothing here has a thread, a clock or a connection. */
@NullMarked
package dev.millrace.scheduler.internal.rules;

import org.jspecify.annotations.NullMarked;
