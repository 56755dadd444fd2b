package dev.millrace.cli;

import dev.millrace.data.MillraceException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Puts the time before a logger's lines, in UTC as a scheduler's other lines have it. The logger knows only local time. */
final class TimedLines extends PrintStream {
    private static final String AUDIT = "INFO dev.millrace.audit - ";

    private volatile @Nullable Path auditFile;

    TimedLines(PrintStream target) {
        super(target, true, StandardCharsets.UTF_8);
    }

    static String line(Instant at, @Nullable String text) {
        return at.truncatedTo(ChronoUnit.SECONDS) + " " + text;
    }

    @Override
    public void println(@Nullable String text) {
        Path file = auditFile;
        if (file != null && text != null && text.startsWith(AUDIT)) {
            try {
                append(file, text.substring(AUDIT.length()) + "\n");
                return;
            } catch (MillraceException e) {
                super.println(line(Instant.now(), e.getMessage()));
            }
        }
        super.println(line(Instant.now(), text));
    }

    /** The logger has one stream for all its lines, so those of the audit trail are parted from them here. */
    void sendAuditTo(Path file) {
        append(file, "");
        auditFile = file;
    }

    /** Opened for each line, so that the file can be rotated. */
    private synchronized void append(Path file, String text) {
        try {
            Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new MillraceException("Cannot write the audit log " + file + ": " + e, e);
        }
    }
}
