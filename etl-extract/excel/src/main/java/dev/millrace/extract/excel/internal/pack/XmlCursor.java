package dev.millrace.extract.excel.internal.pack;

import dev.millrace.data.DocumentException;
import dev.millrace.extract.grid.Document;
import dev.millrace.extract.grid.GridLimits;
import dev.millrace.run.Context;
import java.io.IOException;
import java.io.InputStream;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Walks down a part's XML by local names, so that prefixes and the strict namespaces make no difference. After {@link
 * #nextChild} gives true, the caller takes the child whole: by {@link #skip}, {@link #text} or a loop of its own.
 */
public final class XmlCursor implements AutoCloseable {
    private static final int SLACK = 1 << 17;

    private final XmlPart part;
    private final long maxFieldSize;
    private final @Nullable Window window;
    private final XmlText source;
    private final XMLStreamReader xml;
    private final StringBuilder text = new StringBuilder();
    private String name = "";
    private boolean closed;

    private XmlCursor(XmlPart part, InputStream bytes, long maxFieldSize) throws IOException, XMLStreamException {
        this.part = part;
        this.maxFieldSize = maxFieldSize;
        this.window = bytes instanceof Window shared ? shared : null;
        int ahead = window == null ? Integer.MAX_VALUE : window.beforePause();
        this.source = new XmlText(bytes, ahead, maxFieldSize + SLACK, () -> {
            throw tooLong();
        });
        this.xml = factory().createXMLStreamReader(source);
    }

    /** @param bulk the name of an element whose children are to be {@link #plain} */
    static XmlCursor open(XmlPart part, @Nullable String bulk, long maxFieldSize) {
        InputStream bytes = null;
        try {
            bytes = part.bytes();
            bytes = bulk == null ? bytes : new Window(bytes, bulk);
            XmlCursor cursor = new XmlCursor(part, bytes, maxFieldSize);
            cursor.nextChild();
            return cursor;
        } catch (IOException | XMLStreamException | RuntimeException e) {
            IOUtils.closeQuietly(bytes);
            throw part.damaged(e);
        }
    }

    /** A document that is one piece of XML, standing on its root element. */
    public static XmlCursor of(Document document, Context context) {
        return open(new XmlPart.Flat(document), null, context.limit(GridLimits.MAX_FIELD_SIZE));
    }

    /** The JDK's own parser, whichever others the host has. */
    private static XMLInputFactory factory() {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        // These two count every &amp; of a sheet. With no DTD there is nothing else for them to count.
        factory.setProperty("jdk.xml.totalEntitySizeLimit", "0");
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
        factory.setProperty("jdk.xml.maxElementDepth", "1000");
        return factory;
    }

    /** Enters the next child of the current element, or leaves that element and gives false. */
    public boolean nextChild() {
        while (true) {
            int event = next();
            if (event == XMLStreamConstants.START_ELEMENT || event == XMLStreamConstants.END_ELEMENT) {
                name = xml.getLocalName();
                // Of the alternatives that a writer offers, only the fallback needs no extension.
                if (name.equals("Choice")) {
                    skip();
                } else if (!name.equals("AlternateContent") && !name.equals("Fallback")) {
                    return event == XMLStreamConstants.START_ELEMENT;
                }
            }
        }
    }

    /** Enters the next child of a name, passing over others, or leaves the current element and gives false. */
    public boolean nextChild(String wanted) {
        while (nextChild()) {
            if (name.equals(wanted)) {
                return true;
            }
            skip();
        }
        return false;
    }

    /** Like {@link #nextChild()} where text and elements mix. The text that it passes is valid only during the call. */
    public boolean nextChildAfter(Consumer<CharSequence> passed) {
        while (true) {
            int event = next();
            if (event == XMLStreamConstants.START_ELEMENT || event == XMLStreamConstants.END_ELEMENT) {
                name = xml.getLocalName();
                return event == XMLStreamConstants.START_ELEMENT;
            }
            if (xml.hasText() && event != XMLStreamConstants.COMMENT) {
                passed.accept(CharBuffer.wrap(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength()));
            }
        }
    }

    /** Goes down a path of names, to the element that has so many of its name before it. Closes itself if that fails. */
    public XmlCursor at(int index, String... path) {
        boolean found = false;
        try {
            boolean going = Arrays.stream(path).allMatch(this::nextChild);
            for (int i = 0; going && i < index; i++) {
                skip();
                going = nextChild(path[path.length - 1]);
            }
            if (!going) {
                throw damaged("its sheet " + (index + 1) + " is not where it belongs.");
            }
            found = true;
            return this;
        } finally {
            if (!found) {
                close();
            }
        }
    }

    /**
     * A quicker way through the children of the element just entered, which the cursor must have been opened for. Null
     * if the parser has read on, or the part is not XML 1.0 in UTF-8.
     *
     * @param attributes the names of those that are wanted
     */
    public @Nullable PlainXml plain(List<String> attributes) {
        if (window == null || !window.isPaused() || !source.isUtf8() || "1.1".equals(xml.getVersion())) {
            return null;
        }
        String prefix = Objects.requireNonNullElse(xml.getPrefix(), "");
        return new PlainXml(window, prefix, new PlainAttributes(attributes, this::isDeclared), maxFieldSize);
    }

    private boolean isDeclared(String prefix) {
        String namespace = xml.getNamespaceURI(prefix);
        return namespace != null && !namespace.isEmpty();
    }

    /** The local name of the element just entered. */
    public String name() {
        return name;
    }

    /** An attribute of the element just entered. */
    public @Nullable String attribute(String localName) {
        for (int i = 0, count = xml.getAttributeCount(); i < count; i++) {
            if (xml.getAttributeLocalName(i).equals(localName)) {
                return xml.getAttributeValue(i);
            }
        }
        return null;
    }

    public String attribute(String localName, String absent) {
        return Objects.requireNonNullElse(attribute(localName), absent);
    }

    /** Whether an attribute of this name, in any of the namespaces that have one, has this value. */
    public boolean hasAttribute(String localName, String value) {
        for (int i = 0, count = xml.getAttributeCount(); i < count; i++) {
            if (xml.getAttributeLocalName(i).equals(localName)
                    && xml.getAttributeValue(i).equals(value)) {
                return true;
            }
        }
        return false;
    }

    public boolean flag(String attribute) {
        String value = attribute(attribute);
        return "1".equals(value) || "true".equalsIgnoreCase(value);
    }

    public int integer(String attribute, int absent) {
        String value = attribute(attribute);
        if (value == null || value.isBlank()) {
            return absent;
        }
        try {
            return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, Long.parseLong(value.strip())));
        } catch (NumberFormatException e) {
            throw damaged("the attribute " + attribute + " of " + name + " is not a whole number.");
        }
    }

    /** Leaves the current element, giving all the text in it. */
    public String text() {
        text.setLength(0);
        for (int depth = 1; depth > 0; ) {
            switch (next()) {
                case XMLStreamConstants.START_ELEMENT -> depth++;
                case XMLStreamConstants.END_ELEMENT -> depth--;
                case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA, XMLStreamConstants.SPACE -> {
                    checkSize((long) text.length() + xml.getTextLength());
                    text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
                }
                default -> {}
            }
        }
        return text.toString();
    }

    /** Leaves the current element. */
    public void skip() {
        for (int depth = 1; depth > 0; ) {
            int event = next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                depth++;
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                depth--;
            }
        }
    }

    /** Reads the rest of the part, and so proves its checksum. */
    public void finish() {
        char[] rest = new char[8192];
        try {
            do {
                source.startToken();
            } while (source.read(rest) >= 0);
        } catch (IOException | RuntimeException e) {
            throw part.damaged(e);
        }
    }

    /** Parses what follows the root element, where a second workbook would otherwise go unnoticed. */
    public void finishStrictly() {
        int event;
        do {
            event = next();
        } while (event != XMLStreamConstants.END_DOCUMENT);
    }

    /** Refuses a cell's text of this length if it is past the limit. */
    public void checkSize(long length) {
        if (length > maxFieldSize) {
            throw tooLong();
        }
    }

    public DocumentException damaged(String detail) {
        return part.refusal("the workbook is damaged in " + part.title() + ": " + detail);
    }

    private DocumentException tooLong() {
        return part.refusal("a text in " + part.title() + " " + GridLimits.MAX_FIELD_SIZE.passed(maxFieldSize) + ".");
    }

    private int next() {
        int event;
        try {
            source.startToken();
            event = xml.next();
        } catch (XMLStreamException | RuntimeException e) {
            throw part.damaged(e);
        }
        if (event == XMLStreamConstants.DTD) {
            throw part.refusal(part.title() + " has a DOCTYPE, which no workbook needs and is never loaded.");
        }
        return event;
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            source.close();
        } catch (IOException e) {
            throw part.damaged(e);
        }
        part.left();
    }
}
