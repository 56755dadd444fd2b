package dev.millrace.scheduler.task;

import dev.millrace.data.MillraceException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** Cuts a program's output into lines of UTF-8, and keeps only the last few. A carriage return also ends a line. */
final class OutputLines {
    private static final int TAIL_LINES = 10;

    private final InputStream stream;
    private final long longest;
    private final Consumer<String> log;
    private final byte[] chunk = new byte[1 << 16];
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final Deque<String> tail = new ArrayDeque<>();
    private boolean afterReturn;
    private boolean cut;
    private boolean lastWasCut;

    OutputLines(InputStream stream, long longest, Consumer<String> log) {
        this.stream = stream;
        this.longest = longest;
        this.log = log;
    }

    /** Reads without waiting, and tells whether there was anything. */
    boolean readSome() throws IOException {
        int count = stream.read(chunk, 0, Math.min(stream.available(), chunk.length));
        int start = 0;
        for (int i = 0; i < count; i++) {
            if (chunk[i] == '\n' || chunk[i] == '\r') {
                append(start, i);
                start = i + 1;
                if (chunk[i] == '\r' || !afterReturn) {
                    endLine();
                }
            }
            afterReturn = chunk[i] == '\r';
        }
        append(start, Math.max(count, 0));
        return count > 0;
    }

    /** Reads what an ended process has left. */
    void finish() throws IOException {
        boolean more = true;
        while (more) {
            more = readSome();
        }
        if (line.size() > 0 || cut) {
            endLine();
        }
    }

    private void append(int from, int to) {
        int kept = (int) Math.min(to - from, longest - line.size());
        line.write(chunk, from, kept);
        cut |= kept < to - from;
    }

    private void endLine() {
        String text = line.toString(StandardCharsets.UTF_8);
        log.accept(cut ? text + "… The line " + Shell.MAX_OUTPUT_LINE.passed(longest) + "." : text);
        if (tail.size() == TAIL_LINES) {
            tail.removeFirst();
        }
        tail.addLast(text);
        lastWasCut = cut;
        cut = false;
        line.reset();
    }

    List<String> tail() {
        return tail.stream().filter(text -> !text.isBlank()).toList();
    }

    /** The last line; empty if there was none. */
    String wholeLastLine() {
        if (lastWasCut) {
            throw new MillraceException("The last line of output " + Shell.MAX_OUTPUT_LINE.passed(longest) + ".");
        }
        return tail.isEmpty() ? "" : tail.getLast();
    }
}
