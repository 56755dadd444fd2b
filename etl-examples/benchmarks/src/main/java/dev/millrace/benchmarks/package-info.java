/** Times whole processes, checks what they did, and prints the comparison. */
@NullMarked
package dev.millrace.benchmarks;

import org.jspecify.annotations.NullMarked;
