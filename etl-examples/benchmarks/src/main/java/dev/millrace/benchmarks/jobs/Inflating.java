package dev.millrace.benchmarks.jobs;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** What no reader of xlsx can avoid. */
final class Inflating {
    private Inflating() {}

    static void all(String file) throws IOException {
        byte[] buffer = new byte[64 * 1024];
        try (ZipFile zip = new ZipFile(file)) {
            for (ZipEntry part : zip.stream().toList()) {
                long left = part.getSize();
                try (InputStream in = zip.getInputStream(part)) {
                    for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                        left -= read;
                    }
                }
                if (left != 0) {
                    throw new IOException(part + " does not have the size that it declares.");
                }
            }
        }
    }
}
