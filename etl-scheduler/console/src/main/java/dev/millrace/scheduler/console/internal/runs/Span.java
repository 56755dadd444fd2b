package dev.millrace.scheduler.console.internal.runs;

import java.util.Locale;

/** A stretch of a chart, as SVG's percentages. */
record Span(String start, String length) {
    private static final double LEAST_VISIBLE = 0.012;

    /** Of shares from 0 to 1. However short, it can be seen, and it stays inside the chart. */
    static Span of(double start, double length) {
        double visible = Math.min(1, Math.max(LEAST_VISIBLE, length));
        return new Span(percent(Math.max(0, Math.min(start, 1 - visible))), percent(visible));
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", share * 100);
    }
}
