package dev.millrace.cli;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Puts the time before a logger's lines, in UTC as a scheduler's other lines have it. The logger knows only local time. */
final class TimedLines extends PrintStream {
    TimedLines(PrintStream target) {
        super(target, true, StandardCharsets.UTF_8);
    }

    static String line(Instant at, @Nullable String text) {
        return at.truncatedTo(ChronoUnit.SECONDS) + " " + text;
    }

    @Override
    public void println(@Nullable String text) {
        super.println(line(Instant.now(), text));
    }
}
