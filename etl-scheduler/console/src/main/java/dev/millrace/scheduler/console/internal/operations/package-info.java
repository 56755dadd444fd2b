/** The changes that pages and the API make, each audited. */
@NullMarked
package dev.millrace.scheduler.console.internal.operations;

import org.jspecify.annotations.NullMarked;
