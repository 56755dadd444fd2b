package dev.millrace.extract.excel.internal.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.extract.excel.internal.pack.PlainAttributes;
import dev.millrace.extract.excel.internal.pack.PlainXml;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The attributes that matter in rows and texts, as {@link PlainXml} finds them. */
final class PlainValues {
    static final List<String> NAMES = List.of("r", "s", "t", "hidden", "customFormat", "outlineLevel", "val");
    static final int REFERENCE = 0;
    static final int STYLE = 1;
    static final int TYPE = 2;
    static final int HIDDEN = 3;
    static final int CUSTOM_FORMAT = 4;
    static final int OUTLINE_LEVEL = 5;
    static final int VAL = 6;

    /** Any number of so many digits fits an int. */
    static final int MOST_DIGITS = 9;

    private PlainValues() {}

    static @Nullable String text(PlainXml xml, int name) {
        PlainAttributes found = xml.attributes();
        return found.has(name)
                ? new String(xml.bytes(), found.start(name), found.end(name) - found.start(name), UTF_8)
                : null;
    }

    static boolean flag(PlainXml xml, int name) {
        String value = text(xml, name);
        return "1".equals(value) || "true".equalsIgnoreCase(value);
    }

    /** 0 if it is absent, and -1 unless it is a few digits. */
    static int integer(PlainXml xml, int name) {
        PlainAttributes found = xml.attributes();
        return found.has(name) ? digits(xml.bytes(), found.start(name), found.end(name)) : 0;
    }

    /** -1 unless they are a few digits. */
    static int digits(byte[] bytes, int from, int to) {
        int number = 0;
        for (int at = from; at < to; at++) {
            if (!isDigit(bytes[at])) {
                return -1;
            }
            number = number * 10 + bytes[at] - '0';
        }
        return to - from > MOST_DIGITS ? -1 : number;
    }

    static boolean isDigit(byte b) {
        return b >= '0' && b <= '9';
    }
}
