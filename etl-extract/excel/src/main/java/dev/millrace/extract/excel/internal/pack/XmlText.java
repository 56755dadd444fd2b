package dev.millrace.extract.excel.internal.pack;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A part's characters, for the XML parser. Left to decode them itself, the JDK's parser prints to the console at a bad
 * byte; and it would gather a tag or a comment of any length.
 */
final class XmlText extends Reader {
    private static final int PROLOG_BYTES = 8192;
    private static final Pattern DECLARED = Pattern.compile("\\s*<\\?xml[^>]*encoding\\s*=\\s*[\"']([A-Za-z][\\w.-]*)");

    private final Reader in;
    private final Charset charset;
    private final long longestToken;
    private final Runnable onLongToken;
    private long tokenLength;

    /** @param ahead how many bytes it may read to find the encoding */
    XmlText(InputStream bytes, int ahead, long longestToken, Runnable onLongToken) throws IOException {
        InputStream buffered = new BufferedInputStream(bytes, 1 << 16);
        buffered.mark(PROLOG_BYTES);
        byte[] prolog = buffered.readNBytes(Math.min(ahead, PROLOG_BYTES));
        buffered.reset();
        this.charset = charset(new String(prolog, StandardCharsets.ISO_8859_1));
        String start = new String(prolog, charset);
        // The mark, and the blank lines that some templates leave before the declaration.
        String lead = start.substring(
                0, start.length() - start.replaceFirst("^[\\uFEFF\\s]+", "").length());
        buffered.skipNBytes(lead.getBytes(charset).length);
        this.in = new InputStreamReader(buffered, charset.newDecoder());
        this.longestToken = longestToken;
        this.onLongToken = onLongToken;
    }

    private static Charset charset(String prolog) {
        if (prolog.startsWith("\u00FF\u00FE") || prolog.startsWith("<\0")) {
            return StandardCharsets.UTF_16LE;
        }
        if (prolog.startsWith("\u00FE\u00FF") || prolog.startsWith("\0<")) {
            return StandardCharsets.UTF_16BE;
        }
        Matcher declared = DECLARED.matcher(prolog);
        // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
        return declared.lookingAt() && !declared.group(1).regionMatches(true, 0, "UTF", 0, 3)
                ? Charset.forName(declared.group(1))
                : StandardCharsets.UTF_8;
    }

    boolean isUtf8() {
        return charset.equals(StandardCharsets.UTF_8);
    }

    void startToken() {
        tokenLength = 0;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        if (tokenLength > longestToken) {
            onLongToken.run();
        }
        try {
            int count = in.read(buffer, offset, length);
            tokenLength += count;
            return count;
        } catch (CharacterCodingException e) {
            throw new IOException("it has bytes that are not valid " + charset.name() + ".", e);
        } catch (IOException e) {
            // The parser takes an EOFException for the proper end of the text.
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
