package dev.millrace.scheduler.internal.state;

import dev.millrace.data.Limit;

/** The scheduler's limits, which its entry class makes public. */
public final class SchedulerLimits {
    public static final Limit MAX_LOST_ATTEMPTS = new Limit(
            "maxLostAttempts", 10, "attempts of a task that may be lost with their scheduler before it fails");
    public static final Limit MAX_VALUE_CHARS =
            new Limit("maxTaskValueChars", 4L << 20, "characters of the JSON that a task passes to later ones");
    public static final Limit MAX_ITEMS = new Limit("maxTaskItems", 100_000, "items of the list for which a task runs");

    private SchedulerLimits() {}
}
