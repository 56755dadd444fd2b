/** Connections, transactions and values, on either database. */
@NullMarked
package dev.millrace.scheduler.store.internal.sql;

import org.jspecify.annotations.NullMarked;
