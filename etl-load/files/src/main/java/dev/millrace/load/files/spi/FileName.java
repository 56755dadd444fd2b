package dev.millrace.load.files.spi;

import dev.millrace.data.Names;
import dev.millrace.spi.Part;
import dev.millrace.spi.Run;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/**
 * What an export's files are called.
 *
 * @param suffix the extension with its dot, or empty
 * @param perRun whether each run makes a file of its own
 */
record FileName(Outlet outlet, String stem, String suffix, boolean perRun) {
    private static final Pattern UNSAFE = Pattern.compile("[^\\p{L}\\p{N}._-]+|^\\.+");
    /** Two such pieces and a digest stay within the 255 bytes that file systems allow. */
    private static final int PIECE_BYTES = 100;

    /** Foreign text as a piece of a name: it has no separator, and hides no file. */
    static String safe(String text) {
        String piece = UNSAFE.matcher(text).replaceAll("_");
        int end = piece.offsetByCodePoints(0, Math.min(PIECE_BYTES, piece.codePointCount(0, piece.length())));
        while (piece.substring(0, end).getBytes(StandardCharsets.UTF_8).length > PIECE_BYTES) {
            end = piece.offsetByCodePoints(end, -1);
        }
        return piece.substring(0, end);
    }

    /** A run's id that was given from outside is shared with retries and other tasks, whose files must stay. */
    String ofRun(Run run) {
        String label = run.id().equals(run.uniqueId()) ? "" : "-" + safe(run.id());
        return stem + (perRun ? label + "-" + run.uniqueId() : "") + suffix;
    }

    String ofPart(Part part, String digest) {
        String name = part.name();
        String last = name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
        return stem + "-" + safe(last) + "-" + digest + suffix;
    }

    /** Some file systems ignore case. */
    boolean mayBe(FileName other) {
        return outlet.equals(other.outlet) && (stem + suffix).equalsIgnoreCase(other.stem + other.suffix);
    }

    @Override
    public String toString() {
        return Names.quote(stem + (perRun ? "-*" : "") + suffix) + " in " + outlet;
    }
}
