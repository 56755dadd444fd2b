package dev.millrace.extract.csv.internal;

import dev.millrace.data.DocumentException;
import dev.millrace.extract.grid.Document;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A document read as text.
 *
 * @param skipped the bytes before the text: its byte order mark, or what has been read already
 */
record TextFile(Document document, Charset charset, long skipped) {
    static final int START_BYTES = 8192;

    /** The first few thousand characters, for a look at them: invalid bytes are not refused here. */
    String start() {
        try (InputStream in = bytes()) {
            return new String(in.readNBytes(START_BYTES), charset);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    /** The rest of the text, after so many of its bytes. */
    TextFile after(long bytes) {
        return new TextFile(document, charset, skipped + bytes);
    }

    InputStream bytes() throws IOException {
        Path file = document.file();
        // An interrupt would close a channel, and a cancelled run would then pass for a damaged file.
        InputStream in = file.getFileSystem().equals(FileSystems.getDefault())
                ? new FileInputStream(file.toFile())
                : Files.newInputStream(file);
        in.skipNBytes(skipped);
        return in;
    }

    DocumentException failed(IOException cause) {
        return new DocumentException(document.name(), "reading it failed: " + cause.getMessage(), cause);
    }
}
