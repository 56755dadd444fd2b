package dev.millrace.benchmarks;

import java.time.Duration;

/** One job with its preparation and its check, neither of which is timed. */
record Trial(String name, Timing timing) {
    interface Timing {
        Duration once() throws Exception;
    }
}
