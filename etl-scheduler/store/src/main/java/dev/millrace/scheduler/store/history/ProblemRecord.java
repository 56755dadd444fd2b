package dev.millrace.scheduler.store.history;

import dev.millrace.data.Problem;
import java.util.Optional;

/**
 * A bad cell, row or document that an attempt met.
 *
 * @param pipeline empty for a quality check of its own
 * @param rule the quality rule of which it is an example, if it is one
 */
public record ProblemRecord(Optional<String> pipeline, Optional<String> rule, Problem problem) {}
