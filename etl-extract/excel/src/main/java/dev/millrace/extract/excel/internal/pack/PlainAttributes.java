package dev.millrace.extract.excel.internal.pack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where the attributes of the last tag lie. Each name has a number: the wanted ones first, then others as they occur. */
public final class PlainAttributes {
    private static final Pattern NAME = Pattern.compile("(?:([A-Za-z]\\w{0,60}):)?([A-Za-z]\\w{0,60})");

    private final Predicate<String> isDeclared;
    private final byte[][] names = new byte[Long.SIZE][];
    private final Set<String> localNames = new HashSet<>();
    private final int[] starts = new int[Long.SIZE];
    private final int[] ends = new int[Long.SIZE];
    private int known;
    private long present;

    PlainAttributes(List<String> wanted, Predicate<String> isDeclared) {
        this.isDeclared = isDeclared;
        wanted.forEach(this::learn);
    }

    public boolean has(int name) {
        return (present & (1L << name)) != 0;
    }

    public int start(int name) {
        return starts[name];
    }

    public int end(int name) {
        return ends[name];
    }

    /** Reads from the end of a tag's name, giving where its attributes end, or -1. */
    int read(byte[] bytes, int from) {
        present = 0;
        int at = from;
        while (true) {
            int next = PlainXml.afterSpace(bytes, at);
            if (next == at || bytes[next] == '>' || bytes[next] == '/') {
                return next;
            }
            int name = name(bytes, next);
            at = name < 0 || has(name) ? -1 : value(bytes, next + names[name].length, name);
            if (at < 0) {
                return -1;
            }
        }
    }

    private int value(byte[] bytes, int quote, int name) {
        byte mark = bytes[quote];
        if (mark != '"' && mark != '\'') {
            return -1;
        }
        int at = quote + 1;
        int all = 0;
        for (byte b = bytes[at]; b != mark; b = bytes[++at]) {
            if ((b & 0xFF) < ' ' || b == '<' || b == '&') {
                return -1;
            }
            all |= b;
        }
        present |= 1L << name;
        starts[name] = quote + 1;
        ends[name] = at;
        return all < 0 && PlainText.decoded(bytes, quote + 1, at) == null ? -1 : at + 1;
    }

    private int name(byte[] bytes, int from) {
        for (int i = 0; i < known; i++) {
            if (PlainXml.startsWith(bytes, from, names[i])) {
                return i;
            }
        }
        int end = from;
        while (bytes[end] > ' ' && bytes[end] != '=') {
            end++;
        }
        return bytes[end] == '=' ? learn(new String(bytes, from, end - from, ISO_8859_1)) : -1;
    }

    /** Two names that differ only in their prefix may mean the same, so the second is left to the parser. */
    private int learn(String name) {
        Matcher parts = NAME.matcher(name);
        if (known == names.length
                || name.startsWith("xmlns")
                || !parts.matches()
                || (parts.group(1) != null && !isDeclared.test(parts.group(1)))
                || !localNames.add(parts.group(2))) {
            return -1;
        }
        names[known] = (name + "=").getBytes(ISO_8859_1);
        return known++;
    }
}
