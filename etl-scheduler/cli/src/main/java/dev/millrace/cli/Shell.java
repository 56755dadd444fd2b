package dev.millrace.cli;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Set;

/**
 * What a command is given by the process that it runs in.
 *
 * @param terminals the streams that a person is watching
 */
record Shell(
        Map<String, String> environment, InputStream in, OutputStream out, OutputStream err, Set<Channel> terminals) {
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
