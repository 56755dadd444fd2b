package dev.millrace.run;

import dev.millrace.data.MillraceException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The secrets that a context has given out, so that they can be kept out of what others write. */
final class KnownSecrets {
    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i)password|passwd|passphrase|pwd|secret|token|credential|authorization|(api|private|access)[_-]?key");
    private static final Pattern URL_PASSWORD = Pattern.compile("(?i)(?:password|pwd)=([^&;]+)");

    /** Below this a text is in too many messages by chance. */
    private static final int SHORTEST = 4;

    /** Below this only whole words are hidden: a short text would be given away by the holes that it leaves. */
    private static final int UNMISTAKABLE = 12;

    /** Messages cut long values short, so this much of the start is enough. */
    private static final int TELLING_START = 32;

    /** Rotated values would otherwise pile up in a context that lives for months. The longest unused go first. */
    private static final int MOST = 10_000;

    private final Set<String> texts = new LinkedHashSet<>();

    synchronized void add(String secret) {
        String encoded = URLEncoder.encode(secret, StandardCharsets.UTF_8);
        List.of(secret, encoded, encoded.replace("+", "%20")).forEach(this::keep);
        secret.lines().map(String::strip).forEach(line -> {
            keep(line);
            // As it stands in a JSON string.
            keep(line.replace("\\", "\\\\").replace("\"", "\\\"").replace("\t", "\\t"));
        });
    }

    private void keep(String text) {
        if (text.strip().length() >= SHORTEST) {
            texts.remove(text);
            texts.add(text);
        }
        if (texts.size() > MOST) {
            texts.remove(texts.iterator().next());
        }
    }

    void add(Connection connection) {
        connection.password().ifPresent(this::add);
        connection
                .jdbcUrl()
                .ifPresent(url -> URL_PASSWORD.matcher(url).results().forEach(found -> add(found.group(1))));
        addIfNamedSo("", connection.extra());
    }

    /** Adds a value whose name says that it is a secret. */
    void addIfNamedSo(String name, @Nullable Object value) {
        if (value instanceof Map<?, ?> members) {
            members.forEach((member, inner) -> addIfNamedSo(name + "." + member, inner));
        } else if (value instanceof String text
                && SECRET_NAME.matcher(name).find()
                && !name.matches("(?i).*(url|uri|file|path)")) {
            add(text);
        }
    }

    synchronized String hide(String message) {
        BitSet hidden = new BitSet();
        for (String secret : texts) {
            String start = secret.substring(0, Math.min(secret.length(), TELLING_START));
            for (int from = message.indexOf(start); from >= 0; from = message.indexOf(start, from + 1)) {
                int to = from + start.length();
                while (to < message.length()
                        && to - from < secret.length()
                        && message.charAt(to) == secret.charAt(to - from)) {
                    to++;
                }
                if (secret.length() >= UNMISTAKABLE || !(isInWord(message, from - 1) || isInWord(message, to))) {
                    hidden.set(from, to);
                }
            }
        }
        StringBuilder shown = new StringBuilder();
        int copied = 0;
        for (int from = hidden.nextSetBit(0); from >= 0; from = hidden.nextSetBit(copied)) {
            shown.append(message, copied, from).append("***");
            copied = hidden.nextClearBit(from);
        }
        return shown.append(message, copied, message.length()).toString();
    }

    private static boolean isInWord(String message, int index) {
        return index >= 0 && index < message.length() && Character.isLetterOrDigit(message.charAt(index));
    }

    private synchronized boolean isEmpty() {
        return texts.isEmpty();
    }

    Throwable hide(Throwable failure) {
        return isEmpty() ? failure : hide(failure, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    private Throwable hide(Throwable failure, Set<Throwable> above) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        // A password may by chance be a word of a class's name, which is no reason to lose the exception's type.
        String said = trace.toString().replaceAll("(?m)^\\t+at .*$", "");
        if (hide(said).equals(said)) {
            return failure;
        }
        Throwable cause = failure.getCause();
        boolean first = above.add(failure);
        Throwable copy = copy(failure, cause != null && first ? hide(cause, above) : null);
        if (first) {
            for (Throwable suppressed : failure.getSuppressed()) {
                copy.addSuppressed(hide(suppressed, above));
            }
        }
        copy.setStackTrace(failure.getStackTrace());
        return copy;
    }

    private Throwable copy(Throwable failure, @Nullable Throwable cause) {
        if (failure instanceof MillraceException own) {
            return own.redacted(this::hide, cause);
        } else if (failure instanceof SQLException error) {
            return new SQLException(
                    hide(String.valueOf(error.getMessage())), error.getSQLState(), error.getErrorCode(), cause);
        }
        return new MillraceException(hide(failure.toString()), cause);
    }
}
