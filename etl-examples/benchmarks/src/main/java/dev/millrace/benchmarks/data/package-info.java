/** The orders that every job works on. */
@NullMarked
package dev.millrace.benchmarks.data;

import org.jspecify.annotations.NullMarked;
