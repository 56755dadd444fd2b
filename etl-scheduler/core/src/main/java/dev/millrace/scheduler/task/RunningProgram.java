package dev.millrace.scheduler.task;

import dev.millrace.data.MillraceException;
import dev.millrace.task.Attempt;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Follows a process to its end, on the attempt's own thread. It reads only what is there already: a blocked read can't
 * be interrupted, and would last for as long as any background process kept the pipe open.
 */
final class RunningProgram {
    private static final long LONGEST_PAUSE_MILLIS = 50;
    private static final Duration DYING = Duration.ofSeconds(1);

    private final Process process;
    private final OutputLines output;
    private final OutputLines errors;

    RunningProgram(Process process, Attempt attempt, long longestLine) {
        this.process = process;
        this.output = new OutputLines(process.getInputStream(), longestLine, attempt::log);
        this.errors = new OutputLines(process.getErrorStream(), longestLine, attempt::log);
    }

    OutputLines output() {
        return output;
    }

    OutputLines errors() {
        return errors;
    }

    /** Its exit code. However this ends, the process has ended too. */
    int await(Duration grace) throws InterruptedException {
        try (InputStream out = process.getInputStream();
                InputStream err = process.getErrorStream()) {
            try {
                process.getOutputStream().close();
                long pause = 0;
                while (!process.waitFor(pause, TimeUnit.MILLISECONDS)) {
                    if (Thread.interrupted()) {
                        throw new InterruptedException();
                    }
                    pause = readSome() ? 0 : Math.min(2 * pause + 1, LONGEST_PAUSE_MILLIS);
                }
            } finally {
                if (process.isAlive()) {
                    stop(grace);
                }
                output.finish();
                errors.finish();
            }
            return process.exitValue();
        } catch (IOException e) {
            throw new MillraceException("Cannot read the program's output: " + e, e);
        }
    }

    private boolean readSome() throws IOException {
        boolean printed = output.readSome();
        return errors.readSome() || printed;
    }

    private void stop(Duration grace) throws IOException {
        // Children are noted first, since they can't be found once their parent is gone. The parent is signalled
        // first, or a script would go on to its next line.
        Set<ProcessHandle> family = new LinkedHashSet<>(List.of(process.toHandle()));
        addDescendants(family);
        family.forEach(ProcessHandle::destroy);
        try {
            awaitEnd(family, grace);
        } finally {
            addDescendants(family);
            family.forEach(ProcessHandle::destroyForcibly);
        }
        awaitEnd(family, DYING);
    }

    private void awaitEnd(Set<ProcessHandle> family, Duration longest) throws IOException {
        long start = System.nanoTime();
        while (family.stream().anyMatch(ProcessHandle::isAlive)
                && Duration.ofNanos(System.nanoTime() - start).compareTo(longest) < 0) {
            try {
                if (!readSome()) {
                    addDescendants(family);
                    TimeUnit.MILLISECONDS.sleep(LONGEST_PAUSE_MILLIS);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return;
            }
        }
    }

    private static void addDescendants(Set<ProcessHandle> family) {
        Set<ProcessHandle> found = new LinkedHashSet<>();
        for (ProcessHandle member : family) {
            if (!found.contains(member) && member.isAlive()) {
                member.descendants().forEach(found::add);
            }
        }
        family.addAll(found);
    }
}
