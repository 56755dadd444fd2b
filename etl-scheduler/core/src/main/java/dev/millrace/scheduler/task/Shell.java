package dev.millrace.scheduler.task;

import dev.millrace.data.Annotation;
import dev.millrace.data.Entity;
import dev.millrace.data.Limit;
import dev.millrace.data.MillraceException;
import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.data.Settings;
import dev.millrace.data.ValueKind;
import dev.millrace.scheduler.internal.json.Plain;
import dev.millrace.task.Attempt;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A task that runs a program. Immutable.
 *
 * <pre>{@code
 * Tasks.shell("./export.sh", "{{ ds }}").in(scripts).env("TOKEN", "{{ api_token }}").skipOnExitCode(99)
 * }</pre>
 *
 * <p>The program gets no input. What it prints goes to the attempt's log, and the last line of its standard output is the
 * task's value. An interrupt ends it, and the processes that it started.
 */
public final class Shell implements Task, Settings<Shell> {
    /** A longer line is cut in the log, and is no value. */
    public static final Limit MAX_OUTPUT_LINE =
            new Limit("maxOutputLine", 1 << 20, "bytes in one line that a program prints");

    static final Annotation<List<String>> COMMAND =
            Annotation.of("command", ValueKind.TEXTS, "The program and its arguments, as a list; no shell reads them");
    static final Annotation<Map<String, Object>> ENV = Annotation.of(
                    "env", ValueKind.OBJECT, "More environment variables for the program")
            .secret();
    static final Annotation<List<Integer>> SKIP_ON_EXIT_CODE = Annotation.of(
                    "skipOnExitCode",
                    ValueKind.TEXTS.as(
                            "list of exit codes",
                            codes -> codes.stream().map(Shell::exitCode).toList()),
                    "Exit codes with which the task is skipped")
            .orElse(List.of());
    static final Annotation<Duration> KILL_AFTER = Annotation.of(
                    "killAfter", ValueKind.DURATION, "How long a program that was asked to end has before it is killed")
            .orElse("PT5S");
    static final Annotation<Boolean> JSON = Annotation.flag("json", "Read the last line of output as JSON");

    static final List<Annotation<?>> ANNOTATIONS = List.of(COMMAND, ENV, SKIP_ON_EXIT_CODE, KILL_AFTER);
    static final List<Annotation<?>> WITH_VALUE = List.of(COMMAND, ENV, SKIP_ON_EXIT_CODE, KILL_AFTER, JSON);

    private static final int QUOTED_ERRORS = 2000;

    private final Entity settings;

    private Shell(Entity settings) {
        this.settings = settings;
    }

    static Shell of(Entity settings) {
        Object command = Required.anyOf(settings, COMMAND).annotations().get(COMMAND.name());
        if (!(command instanceof List<?> words) || words.isEmpty()) {
            throw new ModelException("The command of " + Names.quote(settings.name())
                    + " must be a list of a program and its arguments, such as [\"./tidy.sh\", \"{{ ds }}\"].");
        }
        return new Shell(settings);
    }

    private static int exitCode(String text) {
        if (!text.matches("-?\\d{1,9}")) {
            throw new IllegalArgumentException(Names.quote(text) + " is not an exit code");
        }
        return Integer.parseInt(text);
    }

    /** The folder in which it runs, and where a program such as {@code ./x.sh} is; by default, the working directory. */
    public Shell in(Path folder) {
        return new Shell(settings.withFolder(folder));
    }

    /** With an environment variable, whose value may hold templates. Unlike an argument, it is not logged. */
    public Shell env(String name, String value) {
        Map<String, Object> all = new LinkedHashMap<>(settings.find(ENV).orElse(Map.of()));
        all.put(name, value);
        return with(ENV, all);
    }

    /** With one of these exit codes the task is skipped. */
    public Shell skipOnExitCode(int... codes) {
        return with(SKIP_ON_EXIT_CODE, Arrays.stream(codes).boxed().toList());
    }

    /** How long it has between being asked to end and being killed; by default, five seconds. */
    public Shell killAfter(Duration grace) {
        return with(KILL_AFTER, grace.toString());
    }

    /** Its last line is JSON, so that the value can be a number, a list or a map. */
    public Shell json() {
        return with(JSON, true);
    }

    @Override
    public Shell with(Annotation<?> annotation, Object value) {
        return of(settings.with(annotation, value));
    }

    @Override
    public Outcome execute(Attempt attempt) throws InterruptedException {
        Entity expanded = attempt.context().expand(settings);
        return run(expanded, attempt, output -> expanded.get(JSON) ? json(output, attempt) : text(output, attempt));
    }

    /** A task whose outcome follows from the last line. */
    Task deciding(Function<String, Outcome> byLastLine) {
        return attempt ->
                run(attempt.context().expand(settings), attempt, output -> byLastLine.apply(output.wholeLastLine()));
    }

    private static Outcome run(Entity expanded, Attempt attempt, Function<OutputLines, Outcome> onSuccess)
            throws InterruptedException {
        Launch launch = new Launch(expanded, attempt);
        // Whatever may be wrong is read before there is a process to leave behind.
        long longestLine = attempt.context().limit(MAX_OUTPUT_LINE);
        Duration grace = expanded.get(KILL_AFTER);
        List<Integer> skipping = expanded.get(SKIP_ON_EXIT_CODE);
        RunningProgram program = new RunningProgram(launch.start(), attempt, longestLine);
        int code = program.await(grace);
        String ending = Names.quote(attempt.context().redact(launch.program())) + " ended with exit code " + code + ".";
        if (skipping.contains(code)) {
            return Outcome.skipped(ending);
        }
        if (code != 0) {
            String errors =
                    attempt.context().redact(String.join("\n", program.errors().tail()));
            String quoted = errors.substring(Math.max(0, errors.length() - QUOTED_ERRORS));
            throw new MillraceException(ending + (quoted.isEmpty() ? "" : " Its last errors:\n" + quoted));
        }
        return onSuccess.apply(program.output());
    }

    // Most programs' last line is read by nobody, so one that can't be kept is no failure.
    private static Outcome text(OutputLines output, Attempt attempt) {
        String line;
        try {
            line = valueIn(output, attempt);
        } catch (MillraceException e) {
            attempt.log("The task has no value. " + e.getMessage());
            return Outcome.done();
        }
        return line.isEmpty() ? Outcome.done() : Outcome.done(line);
    }

    private static Outcome json(OutputLines output, Attempt attempt) {
        String line = valueIn(output, attempt);
        try {
            return new Outcome.Done(Plain.find(line));
        } catch (ModelException e) {
            throw new MillraceException("The last line of output is not JSON: " + Names.quote(line) + ".", e);
        }
    }

    private static String valueIn(OutputLines output, Attempt attempt) {
        String line = output.wholeLastLine();
        if (!attempt.context().redact(line).equals(line)) {
            throw new MillraceException(
                    "The last line of output holds a secret, and values are stored in the run log.");
        }
        return line;
    }
}
