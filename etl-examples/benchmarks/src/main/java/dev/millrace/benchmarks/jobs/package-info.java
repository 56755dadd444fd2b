/** The programs that are timed. */
@NullMarked
package dev.millrace.benchmarks.jobs;

import org.jspecify.annotations.NullMarked;
