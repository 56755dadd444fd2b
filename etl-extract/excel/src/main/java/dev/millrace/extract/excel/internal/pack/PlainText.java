package dev.millrace.extract.excel.internal.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes the text between tags as the XML parser would. Null stands for anything that the parser must judge. */
final class PlainText {
    private static final int LONGEST_REFERENCE = 8;

    private PlainText() {}

    /** UTF-8 bytes as characters that XML allows, given that there is no control character among them. */
    static @Nullable String decoded(byte[] bytes, int from, int to) {
        String text = new String(bytes, from, to - from, UTF_8);
        if (text.indexOf(0xFFFD) >= 0) {
            byte[] again = text.getBytes(UTF_8);
            if (!Arrays.equals(again, 0, again.length, bytes, from, to)) {
                return null;
            }
        }
        return text.indexOf(0xFFFE) < 0 && text.indexOf(0xFFFF) < 0 ? text : null;
    }

    /** With its line ends made alike and its references replaced. */
    static @Nullable String resolved(String written) {
        if (written.contains("]]>")) {
            return null;
        }
        String text = written.replace("\r\n", "\n").replace('\r', '\n');
        StringBuilder resolved = new StringBuilder(text.length());
        int done = 0;
        for (int start = text.indexOf('&'); start >= 0; start = text.indexOf('&', done)) {
            int end = text.indexOf(';', start);
            int character = end < 0 ? -1 : referredTo(text.substring(start + 1, end));
            if (character < 0) {
                return null;
            }
            resolved.append(text, done, start).appendCodePoint(character);
            done = end + 1;
        }
        return resolved.append(text, done, text.length()).toString();
    }

    private static int referredTo(String name) {
        return switch (name) {
            case "amp" -> '&';
            case "lt" -> '<';
            case "gt" -> '>';
            case "quot" -> '"';
            case "apos" -> '\'';
            default -> name.startsWith("#") && name.length() <= LONGEST_REFERENCE ? numbered(name) : -1;
        };
    }

    private static int numbered(String name) {
        int radix = name.startsWith("#x") ? 16 : 10;
        int code = 0;
        for (int i = radix == 16 ? 2 : 1; i < name.length(); i++) {
            int digit = name.charAt(i) < 0x80 ? Character.digit(name.charAt(i), radix) : -1;
            if (digit < 0) {
                return -1;
            }
            code = code * radix + digit;
        }
        boolean allowed = code < ' '
                ? code == '\t' || code == '\n' || code == '\r'
                : code < 0xD800 || (code >= 0xE000 && code <= 0xFFFD) || (code > 0xFFFF && code <= 0x10FFFF);
        return allowed ? code : -1;
    }
}
