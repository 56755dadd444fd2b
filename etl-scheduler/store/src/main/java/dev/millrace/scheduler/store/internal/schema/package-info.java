/** The tables' definitions, version by version. */
@NullMarked
package dev.millrace.scheduler.store.internal.schema;

import org.jspecify.annotations.NullMarked;
