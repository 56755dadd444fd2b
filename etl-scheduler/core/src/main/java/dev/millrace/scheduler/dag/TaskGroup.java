package dev.millrace.scheduler.dag;

import dev.millrace.task.Task;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Takes the tasks of a group while a DAG is built.
 *
 * <pre>{@code
 * .group("sales", group -> group
 *         .task("load", load)                                  // sales.load
 *         .task("check", check, task -> task.after("load")),   // sales.check
 *     each -> each.after("wait").retries(3))
 * .task("report", report, task -> task.after("sales"))
 * }</pre>
 *
 * <p>Ids get the group's before them. Within a group, a short id finds a sibling first, and then one further out. The
 * group's {@code after} goes to its first tasks, which wait for nothing inside it, and its other settings are defaults
 * within it. To come after a group is to come after its last tasks, for which nothing inside it waits.
 */
public final class TaskGroup {
    private final String id;
    private final List<Member> members;

    TaskGroup(String id, List<Member> members) {
        this.id = id;
        this.members = members;
    }

    /** Adds a task that waits for nothing in this group. */
    public TaskGroup task(String name, Task task) {
        return task(name, task, UnaryOperator.identity());
    }

    /** Adds a task. */
    public TaskGroup task(String name, Task task, UnaryOperator<TaskSettings> settings) {
        members.add(new Member(id, name, Optional.of(task), settings.apply(TaskSettings.NONE)));
        return this;
    }

    /** Adds a group within this one. */
    public TaskGroup group(String name, Consumer<TaskGroup> tasks) {
        return group(name, tasks, UnaryOperator.identity());
    }

    /** Adds a group within this one, with settings for it. */
    public TaskGroup group(String name, Consumer<TaskGroup> tasks, UnaryOperator<TaskSettings> settings) {
        Member group = new Member(id, name, Optional.empty(), settings.apply(TaskSettings.NONE));
        members.add(group);
        tasks.accept(new TaskGroup(group.id(), members));
        return this;
    }
}
