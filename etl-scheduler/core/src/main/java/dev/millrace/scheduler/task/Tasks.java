package dev.millrace.scheduler.task;

import dev.millrace.data.Annotation;
import dev.millrace.data.Entity;
import dev.millrace.task.Attempt;
import dev.millrace.task.Outcome;
import dev.millrace.task.Sensor;
import dev.millrace.task.Task;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/**
 * The built-in tasks. Each has a {@code type} of the same name in a DAG file.
 *
 * <pre>{@code
 * Task tidy = Tasks.shell("./tidy.sh", "{{ ds }}").skipOnExitCode(99);
 * Task weekend = Tasks.weekdayBranch(SATURDAY, SUNDAY).then("full").otherwise("changes");
 * Task purge = Tasks.cleanFolder("done").olderThan(Duration.ofDays(90));
 * }</pre>
 */
public final class Tasks {
    static final Annotation<String> HANDLER =
            Annotation.text("handler", "The name under which the application registered a Task in the context");

    /** Picks among the tasks directly after a branch. */
    @FunctionalInterface
    public interface Choice {
        /** The ids to follow; none skips them all. */
        Collection<String> choose(Attempt attempt) throws Exception;
    }

    private Tasks() {}

    /** Does nothing: a point at which tasks join. */
    public static Task empty() {
        return attempt -> Outcome.done();
    }

    /** Runs a program. Each argument may hold templates, and reaches it as one argument: no shell reads them. */
    public static Shell shell(String... command) {
        return Shell.of(Entity.of("shell").with(Shell.COMMAND, List.of(command)));
    }

    /** Follows the tasks that the code chooses, and skips the others directly after it. */
    public static Task branch(Choice choice) {
        return attempt -> new Outcome.Follow(List.copyOf(choice.choose(attempt)));
    }

    /** Follows the ids, separated by commas, on the last line that a program prints; none for an empty line. */
    public static Task branch(Shell command) {
        return command.deciding(line -> new Outcome.Follow(Arrays.stream(line.split(","))
                .map(String::strip)
                .filter(id -> !id.isEmpty())
                .toList()));
    }

    /** A branch that asks whether it is one of some days of the week. */
    public static CalendarBranch weekdayBranch(DayOfWeek... days) {
        return new CalendarBranch(Entity.of("weekdayBranch")
                .with(
                        CalendarBranch.DAYS,
                        Arrays.stream(days).map(DayOfWeek::name).toList()));
    }

    /** A branch that asks whether the time of day is from one time and before another, which may be past midnight. */
    public static CalendarBranch timeBranch(LocalTime from, LocalTime until) {
        return new CalendarBranch(Entity.of("timeBranch")
                .with(CalendarBranch.FROM, from.toString())
                .with(CalendarBranch.UNTIL, until.toString()));
    }

    /** Skips all that is downstream, unless the condition holds. */
    public static Task shortCircuit(Sensor.Condition goOn) {
        return attempt -> goOn.holds(attempt) ? Outcome.done() : Outcome.shortCircuit();
    }

    /** Skips all that is downstream if the last line that a program prints is {@code false}, in any case. */
    public static Task shortCircuit(Shell command) {
        return command.deciding(
                line -> line.strip().equalsIgnoreCase("false") ? Outcome.shortCircuit() : Outcome.done());
    }

    /** Skips the tasks directly after it in a run that is not {@linkplain Attempt#isLatest the latest}. */
    public static Task latestOnly() {
        return attempt -> {
            if (attempt.isLatest()) {
                return Outcome.done();
            }
            attempt.log("A later interval is due, so the tasks after this one are skipped.");
            return Outcome.follow();
        };
    }

    /** Runs what the application registered with {@code context.with(Task.class, handler, task)}. */
    public static Task code(String handler) {
        return attempt -> attempt.context()
                .handler(Task.class, attempt.context().expand(handler))
                .execute(attempt);
    }

    /** Starts a run of another DAG in the same run log, as a child of this run. */
    public static DagTrigger triggerDag(String dagId) {
        return new DagTrigger(Entity.of("triggerDag").with(OtherDag.DAG, dagId));
    }

    /** Deletes a local folder's old files. The path may hold templates. */
    public static FolderCleaning cleanFolder(String path) {
        return new FolderCleaning(Entity.of("cleanFolder").with(FileWalk.PATH, path));
    }
}
