package dev.millrace.scheduler.task;

import dev.millrace.data.Entity;
import dev.millrace.data.MillraceException;
import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.data.Texts;
import dev.millrace.scheduler.internal.json.Plain;
import dev.millrace.task.Attempt;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Starts a program with its arguments, folder and environment. */
final class Launch {
    /** What Millrace reads its own connections, variables and keys from. */
    private static final Pattern WITHHELD = Pattern.compile("(?i)MILLRACE_.*|AIRFLOW_VAR_.*|.*_CONN_.*|VAULT_TOKEN");

    private final Entity settings;
    private final Attempt attempt;
    private final List<String> command;

    Launch(Entity expanded, Attempt attempt) {
        this.settings = expanded;
        this.attempt = attempt;
        this.command = expanded.get(Shell.COMMAND);
    }

    String program() {
        return command.get(0);
    }

    Process start() {
        Path folder = settings.folder().toAbsolutePath();
        List<String> words = new ArrayList<>(command);
        for (int i = 0; i < words.size(); i++) {
            passable(words.get(i), "Word " + (i + 1) + " of the command");
        }
        if (program().contains("/") || program().contains(File.separator)) {
            words.set(0, folder.resolve(program()).toString());
        }
        ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
        fill(builder.environment());
        attempt.log("Running " + command + " in " + folder);
        try {
            return builder.start();
        } catch (IOException e) {
            Throwable why = Objects.requireNonNullElse(e.getCause(), e);
            throw new MillraceException(attempt.context()
                    .redact("Cannot start " + Names.quote(program()) + " in " + folder + ": " + why.getMessage()
                            + ". Name a program on the PATH, or an executable file by a path such as ./x.sh."));
        }
    }

    private void fill(Map<String, String> environment) {
        environment.keySet().removeIf(name -> WITHHELD.matcher(name).matches());
        attempt.context().variables().forEach((name, value) -> {
            if (name.startsWith("AF_")) {
                try {
                    environment.put(name, passable(text(value), name));
                } catch (ModelException e) {
                    // The task didn't ask for this variable, and may well do without it.
                    environment.remove(name);
                    attempt.log(e.getMessage() + " It is left out.");
                }
            }
        });
        settings.find(Shell.ENV).orElse(Map.of()).forEach((name, value) -> {
            if (!name.matches("[^=\\x00]+")) {
                throw new ModelException(Names.quote(name) + " is not a name for an environment variable.");
            }
            environment.put(name, passable(text(value), "The variable " + name));
        });
    }

    private static String text(@Nullable Object value) {
        if (value == null) {
            return "";
        }
        return value instanceof Map || value instanceof List ? Plain.write(value) : Texts.of(value);
    }

    /** The JDK would put question marks for what the locale can't encode, and a program may take those as wildcards. */
    private static String passable(String text, String what) {
        if (text.indexOf(0) >= 0) {
            throw new ModelException(what + " holds a NUL character, which no program can be given.");
        }
        Charset charset = charsetOfArguments();
        if (!charset.newEncoder().canEncode(text)) {
            throw new ModelException(what + " holds characters that " + charset
                    + " lacks. Start Java under a UTF-8 locale, such as LANG=C.UTF-8.");
        }
        return text;
    }

    private static Charset charsetOfArguments() {
        if (File.separatorChar == '\\') {
            return StandardCharsets.UTF_16;
        }
        return Runtime.version().feature() < 18
                ? Charset.defaultCharset()
                : Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));
    }
}
