package dev.millrace.extract.excel.internal.pack;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** An entry's bytes, held to the size and checksum that the zip directory gives. No zip reader does this itself. */
final class CheckedEntry extends InputStream {
    private static final int PACKED_BYTES = 1 << 16;

    private final InputStream in;
    private final ZipArchiveEntry entry;
    private final Runnable onVerified;
    private final CRC32 crc = new CRC32();
    private long size;

    private CheckedEntry(InputStream in, ZipArchiveEntry entry, Runnable onVerified) {
        this.in = in;
        this.entry = entry;
        this.onVerified = onVerified;
    }

    static CheckedEntry open(ZipFile zip, ZipArchiveEntry entry, Runnable onVerified) throws IOException {
        return new CheckedEntry(unpacked(zip, entry), entry, onVerified);
    }

    /** The zip library inflates half a kilobyte at a time, which takes much longer. */
    private static InputStream unpacked(ZipFile zip, ZipArchiveEntry entry) throws IOException {
        boolean deflated = entry.getMethod() == ZipEntry.DEFLATED && zip.canReadEntryData(entry);
        InputStream raw = deflated && entry.getCompressedSize() > PACKED_BYTES ? zip.getRawInputStream(entry) : null;
        if (raw == null) {
            return zip.getInputStream(entry);
        }
        // Without a zlib header, the inflater may want one byte more.
        InputStream padded = new SequenceInputStream(raw, new ByteArrayInputStream(new byte[1]));
        return new InflaterInputStream(padded, new Inflater(true), PACKED_BYTES) {
            @Override
            public void close() throws IOException {
                inf.end();
                super.close();
            }
        };
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = in.read(buffer, offset, length);
        if (count >= 0) {
            crc.update(buffer, offset, count);
            size += count;
            if (size > entry.getSize()) {
                throw new ZipException("it unpacks to more than its stated size.");
            }
        } else if (size != entry.getSize() || crc.getValue() != entry.getCrc()) {
            throw new ZipException("its checksum does not match.");
        } else {
            onVerified.run();
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
