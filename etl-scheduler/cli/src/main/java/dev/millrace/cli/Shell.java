package dev.millrace.cli;

import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What a command is given by the process that it runs in.
 *
 * @param terminals the streams that a person is watching
 * @param timeToStop takes how much longer than usual the command may need after a signal
 */
record Shell(
        Map<String, String> environment,
        InputStream in,
        OutputStream out,
        OutputStream err,
        Set<Channel> terminals,
        Consumer<Duration> timeToStop) {
    /** In a process that no signal ends. */
    Shell(Map<String, String> environment, InputStream in, OutputStream out, OutputStream err, Set<Channel> terminals) {
        this(environment, in, out, err, terminals, time -> {});
    }

    /** With nothing on standard input. */
    Shell(Map<String, String> environment, OutputStream out, OutputStream err, Set<Channel> terminals) {
        this(environment, InputStream.nullInputStream(), out, err, terminals);
    }

    enum Channel {
        OUT,
        ERR
    }

    @Override
    public String toString() {
        return "a shell";
    }
}
