package dev.millrace.benchmarks;

import java.math.BigDecimal;
import java.util.Locale;

/** What Millrace's time should be, beside another's. */
record Target(Kind kind, double bound) {
    enum Kind {
        TIMES_AS_FAST,
        TIMES_AS_LONG
    }

    static Target asFast(double atLeast) {
        return new Target(Kind.TIMES_AS_FAST, atLeast);
    }

    static Target asLong(double atMost) {
        return new Target(Kind.TIMES_AS_LONG, atMost);
    }

    boolean isMet(double own, double other) {
        return kind == Kind.TIMES_AS_FAST ? other / own >= bound : own / other <= bound;
    }

    String ratio(double own, double other) {
        return kind == Kind.TIMES_AS_FAST
                ? String.format(Locale.ROOT, "%.2f times as fast", other / own)
                : String.format(Locale.ROOT, "%.2f times as long", own / other);
    }

    @Override
    public String toString() {
        return (kind == Kind.TIMES_AS_FAST ? "at least " : "at most ")
                + BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString();
    }
}
