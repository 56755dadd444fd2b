package dev.millrace.extract.excel.internal.pack;

import dev.millrace.data.DocumentException;
import dev.millrace.data.MillraceException;
import dev.millrace.extract.grid.Document;
import dev.millrace.extract.grid.GridLimits;
import dev.millrace.run.Context;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;

/**
 * A workbook's zip file. Its bound is the size that it unpacks to, and not POI's JVM-wide ratio, which refuses honest
 * workbooks that compress well. Names are found whatever their case and slashes.
 */
public final class Archive implements AutoCloseable {
    /** A smaller part is not worth a thread. */
    private static final long UNPACKED_AHEAD = 1 << 20;

    private final String document;
    private final ZipFile zip;
    private final Context context;
    private final Map<String, ZipArchiveEntry> entries = new HashMap<>();
    private final Set<String> ambiguous = new HashSet<>();
    private final Set<String> opened = new LinkedHashSet<>();
    private final Set<String> verified = ConcurrentHashMap.newKeySet();
    private final List<Inflow> inflows = new ArrayList<>();
    private long unpackedSize;
    private boolean failed;

    private Archive(String document, ZipFile zip, Context context) {
        this.document = document;
        this.zip = zip;
        this.context = context;
        for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
            ZipArchiveEntry twin = entries.put(key(entry.getName()), entry);
            if (twin != null && twin.getCrc() != entry.getCrc()) {
                ambiguous.add(key(entry.getName()));
            }
        }
    }

    public static Archive open(Document document, Context context) {
        try {
            return new Archive(
                    document.name(), ZipFile.builder().setPath(document.file()).get(), context);
        } catch (IOException | RuntimeException e) {
            stopIfInterrupted(document.name(), e);
            throw new DocumentException(
                    document.name(), "the workbook is cut off or damaged: its zip directory cannot be read.", e);
        }
    }

    public String document() {
        return document;
    }

    /** Whether a part is there, and has any bytes. */
    public boolean has(String part) {
        return size(part) > 0;
    }

    /** A part's XML, standing on its root element. */
    public XmlCursor xml(String part) {
        return XmlCursor.open(new XmlPart.Packed(this, part), null, context.limit(GridLimits.MAX_FIELD_SIZE));
    }

    /** Likewise, where most of it is the children of the first element of a name: see {@link XmlCursor#plain}. */
    public XmlCursor xml(String part, String bulk) {
        return XmlCursor.open(new XmlPart.Packed(this, part), bulk, context.limit(GridLimits.MAX_FIELD_SIZE));
    }

    InputStream bytesAhead(String part) throws IOException {
        InputStream bytes = bytes(part);
        if (size(part) < UNPACKED_AHEAD) {
            return bytes;
        }
        Inflow inflow = Inflow.start(bytes);
        inflows.removeIf(Inflow::isClosed);
        inflows.add(inflow);
        return inflow;
    }

    /** A part's bytes. The stream fails at its end unless they are the ones that were packed. */
    public InputStream bytes(String part) throws IOException {
        String key = key(part);
        ZipArchiveEntry entry = entries.get(key);
        if (entry == null || ambiguous.contains(key)) {
            throw refusal("the workbook is damaged: its part " + part
                    + (entry == null ? " is missing." : " is there twice, with different contents."));
        }
        if (opened.add(key)) {
            long limit = context.limit(GridLimits.MAX_UNPACKED_SIZE);
            if (entry.getSize() > limit - unpackedSize) {
                throw refusal("with its part " + part + " it " + GridLimits.MAX_UNPACKED_SIZE.passed(limit) + ".");
            }
            unpackedSize += entry.getSize();
        }
        return CheckedEntry.open(zip, entry, () -> verified.add(key));
    }

    public DocumentException refusal(String reason) {
        failed = true;
        return new DocumentException(document, reason);
    }

    /** What to throw when reading a part has failed, for whatever cause. */
    public MillraceException damaged(String part, Exception cause) {
        failed = true;
        stopIfInterrupted(document, cause);
        for (Throwable link = cause; link != null; link = link.getCause()) {
            if (link instanceof MillraceException own) {
                return own;
            }
        }
        String detail = String.valueOf(cause.getMessage()).replaceAll("(?s)^ParseError.*?Message: ", "");
        return new DocumentException(document, "the workbook is damaged in its part " + part + ": " + detail, cause);
    }

    /** Checks a part that was left before its end, since the cells that were taken from it may be the damaged ones. */
    void verify(String part) {
        if (failed || verified.contains(key(part)) || Thread.currentThread().isInterrupted()) {
            return;
        }
        try (InputStream in = bytes(part)) {
            in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException | RuntimeException e) {
            throw damaged(part, e);
        }
    }

    long size(String part) {
        ZipArchiveEntry entry = entries.get(key(part));
        return entry == null ? 0 : entry.getSize();
    }

    @Override
    public void close() {
        try {
            inflows.forEach(IOUtils::closeQuietly);
            List.copyOf(opened).forEach(this::verify);
        } finally {
            opened.clear();
            ZipFile.closeQuietly(zip);
        }
    }

    /** An interrupt closes the file. That is no fault of the document's, which must not be skipped for it. */
    static void stopIfInterrupted(String document, Exception cause) {
        if (Thread.currentThread().isInterrupted()) {
            throw new MillraceException("Reading " + document + " was interrupted.", cause);
        }
    }

    private static String key(String name) {
        String path = name.replace('\\', '/').toLowerCase(Locale.ROOT);
        return path.startsWith("/") ? path.substring(1) : path;
    }
}
