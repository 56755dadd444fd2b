package dev.millrace.cli;

import dev.millrace.data.MillraceException;
import dev.millrace.data.ModelException;
import dev.millrace.run.RunFailedException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The root command. It runs a subcommand, and turns what that throws into a message and an exit status. */
@Command(
        name = "millrace",
        description = "Reads spreadsheets and CSV files, and loads them into databases.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Millrace.Version.class,
        sortOptions = false,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:done", "1:the data or a system failed", "2:the call or a model is wrong"})
final class Millrace {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int WRONG_CALL = 2;

    @Option(
            names = "--verbose",
            scope = ScopeType.INHERIT,
            description = "Show stack traces and the warnings of libraries.")
    boolean verbose;

    private final Shell shell;
    private final Writer out;
    private final Messages messages;

    private Millrace(Shell shell, Messages messages) {
        this.shell = shell;
        this.out = new BufferedWriter(new OutputStreamWriter(new StandardOutput(shell.out()), StandardCharsets.UTF_8));
        this.messages = messages;
    }

    /** Runs one call, and gives its exit status. */
    static int run(Shell shell, String... args) {
        Messages messages = new Messages(shell, new Secrets(List.of(args)));
        return new Millrace(shell, messages).execute(args);
    }

    Shell shell() {
        return shell;
    }

    Writer out() {
        return out;
    }

    Messages messages() {
        return messages;
    }

    private int execute(String... args) {
        try (out) {
            CommandLine.ParseResult call = Commands.addTo(new CommandLine(this), args)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExpandAtFiles(false)
                    .setOut(new PrintWriter(out))
                    .parseArgs(args);
            if (CommandLine.printHelpIfRequested(call)) {
                return DONE;
            }
            List<CommandLine> path = call.asCommandLineList();
            CommandLine last = path.get(path.size() - 1);
            if (last.getCommand() instanceof Subcommand command) {
                return execute(command, last.getMixins().values());
            }
            messages.plain(last.getUsageMessage(CommandLine.Help.Ansi.OFF));
            return WRONG_CALL;
        } catch (ParameterException e) {
            return refuse(e);
        } catch (IOException | RuntimeException | OutOfMemoryError | LinkageError e) {
            return fail(e);
        } finally {
            messages.endProgress();
        }
    }

    private int execute(Subcommand command, Collection<Object> mixins) throws IOException {
        List<LogOption> logs = new ArrayList<>();
        for (Object mixin : mixins) {
            if (mixin instanceof ContextOptions options) {
                messages.hideSecretsOf(options);
                logs.add(options.log);
            } else if (mixin instanceof LogOption log) {
                logs.add(log);
            }
        }
        try {
            return command.run(this);
        } finally {
            logs.forEach(LogOption::close);
        }
    }

    private int refuse(ParameterException e) {
        List<String> meant =
                e instanceof CommandLine.UnmatchedArgumentException unmatched ? unmatched.getSuggestions() : List.of();
        // Picocli quotes what it can't place, which for these commands may be a secret.
        String message = e.getCommandLine().getCommand() instanceof SetSecretCommand
                ? "Give a NAME and one VALUE. Check the options' spelling. Quote a value that has spaces, and put -- before one that starts with -"
                : e.getCommandLine().getCommand() instanceof UsersCommand.Change
                                && e instanceof CommandLine.UnmatchedArgumentException
                        ? "Give one NAME, and check the options' spelling. A password is never an argument"
                        : e.getMessage();
        messages.error(message + (meant.isEmpty() ? "" : ". Did you mean " + meant.get(0) + "?"));
        messages.plain("See \"" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help\".");
        return WRONG_CALL;
    }

    private int fail(Throwable e) {
        if (e instanceof StandardOutput.Closed) {
            return DONE;
        }
        Throwable cause = e instanceof RunFailedException && e.getCause() != null ? e.getCause() : e;
        if (cause instanceof ModelException wrong) {
            wrong.errors().forEach(messages::error);
        } else {
            messages.error(explain(e));
        }
        if (verbose) {
            messages.stackTrace(e);
        }
        return cause instanceof ModelException ? WRONG_CALL : FAILED;
    }

    /** A failure in the words that its user sees. */
    static String explain(Throwable e) {
        if (e instanceof OutOfMemoryError) {
            return "Java ran out of memory. Give it more, as with JAVA_OPTS=-Xmx1g.";
        }
        return e instanceof MillraceException
                ? String.valueOf(e.getMessage())
                : "Unexpected failure: " + e + ". --verbose shows where.";
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            Properties build = new Properties();
            try (InputStream in = Objects.requireNonNull(Millrace.class.getResourceAsStream("build.properties"))) {
                build.load(in);
            }
            return new String[] {"millrace " + build.getProperty("version")};
        }
    }
}
