package dev.millrace.extract.excel.internal.pack;

import dev.millrace.data.DocumentException;
import dev.millrace.data.MillraceException;
import dev.millrace.extract.grid.Document;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;

/** Where a piece of XML lies: in a workbook's zip file, or in a file of its own. */
interface XmlPart {
    /** What messages call it, such as "its part content.xml". */
    String title();

    InputStream bytes() throws IOException;

    DocumentException refusal(String reason);

    /** What to throw when reading has failed, for whatever cause. */
    MillraceException damaged(Exception cause);

    /** A cursor has left it, perhaps before its end. */
    default void left() {}

    /** A part of an archive. */
    record Packed(Archive archive, String name) implements XmlPart {
        /** A larger part is checked when the archive closes, by when another pass has mostly done so for nothing. */
        private static final long CHECKED_AT_ONCE = 32 << 20;

        @Override
        public String title() {
            return "its part " + name;
        }

        @Override
        public InputStream bytes() throws IOException {
            return archive.bytesAhead(name);
        }

        @Override
        public DocumentException refusal(String reason) {
            return archive.refusal(reason);
        }

        @Override
        public MillraceException damaged(Exception cause) {
            return archive.damaged(name, cause);
        }

        @Override
        public void left() {
            if (archive.size(name) <= CHECKED_AT_ONCE) {
                archive.verify(name);
            }
        }
    }

    /** A whole document. */
    record Flat(Document document) implements XmlPart {
        @Override
        public String title() {
            return "its XML";
        }

        @Override
        public InputStream bytes() throws IOException {
            return Files.newInputStream(document.file());
        }

        @Override
        public DocumentException refusal(String reason) {
            return new DocumentException(document.name(), reason);
        }

        @Override
        public MillraceException damaged(Exception cause) {
            Archive.stopIfInterrupted(document.name(), cause);
            for (Throwable link = cause; link != null; link = link.getCause()) {
                if (link instanceof MillraceException own) {
                    return own;
                }
            }
            String detail =
                    String.valueOf(cause.getMessage()).replaceAll("(?s)^ParseError\\D*(\\d+).*?Message: ", "line $1: ");
            return new DocumentException(document.name(), "the workbook is cut off or damaged: " + detail, cause);
        }
    }
}
