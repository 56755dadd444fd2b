package dev.millrace.extract.jdbc;

import dev.millrace.data.Annotation;
import dev.millrace.data.Entity;
import dev.millrace.data.ModelException;
import dev.millrace.data.ValueKind;
import dev.millrace.run.Context;
import dev.millrace.run.Plugin;
import dev.millrace.task.Sensor;
import dev.millrace.task.Task;
import dev.millrace.task.TaskType;
import java.util.List;
import java.util.stream.Stream;

/** The types {@code sql}, {@code sqlBranch} and {@code sqlSensor}. */
final class SqlTaskTypes {
    private static final Annotation<String> SQL =
            Annotation.of("sql", ValueKind.SQL, "Statements, in which :name binds a variable");
    private static final Annotation<List<String>> FILE =
            Annotation.of("file", ValueKind.TEXTS, "A file of statements, or a list of them");
    private static final Annotation<String> FOLDER =
            Annotation.text("folder", "A folder whose scripts run in order of path");
    private static final Annotation<String> PATTERN = Annotation.text(
                    "pattern", "A regular expression that is searched for in the names of the folder's files")
            .orElse(ScriptFolder.SQL_FILES);
    private static final Annotation<Integer> DEPTH = Annotation.integer(
                    "depth", 0, "How many levels of subfolders are entered")
            .orElse(0);
    private static final Annotation<Isolation> ISOLATION =
            Annotation.of("isolation", ValueKind.oneOf(Isolation.class), "The level, in place of READ_COMMITTED");
    private static final Annotation<Boolean> AUTO_COMMIT =
            Annotation.flag("autoCommit", "Commit statement by statement, in place of once");
    private static final Annotation<List<String>> IF_TRUE =
            Annotation.of("ifTrue", ValueKind.NAMES, "The tasks to follow if the first cell is true");
    private static final Annotation<List<String>> IF_FALSE =
            Annotation.of("ifFalse", ValueKind.NAMES, "The tasks to follow if it is false or null, or there is no row");
    private static final List<Annotation<?>> COMMON =
            List.of(QueryAnnotations.CONNECTION, SQL, FILE, FOLDER, PATTERN, DEPTH, ISOLATION, AUTO_COMMIT);

    private SqlTaskTypes() {}

    static void register(Plugin.Registry registry) {
        registry.add(TaskType.class, "sql", new TaskType("Runs SQL", COMMON, SqlTaskTypes::task));
        registry.add(
                TaskType.class,
                "sqlBranch",
                new TaskType(
                        "Follows the tasks that a query's first cell chooses, or whose ids it selects",
                        Stream.concat(COMMON.stream(), Stream.of(IF_TRUE, IF_FALSE))
                                .toList(),
                        SqlTaskTypes::branch));
        registry.add(
                TaskType.class,
                "sqlSensor",
                Sensor.type("Waits until a query's first cell is true", COMMON, SqlTaskTypes::sensor));
    }

    private static Task task(Entity settings) {
        check(settings);
        return attempt -> sql(settings, attempt.context()).execute(attempt);
    }

    private static Task branch(Entity settings) {
        check(settings);
        return attempt -> {
            Entity given = expanded(settings, attempt.context());
            Sql sql = sql(settings, attempt.context());
            Task branch = given.has(IF_TRUE) || given.has(IF_FALSE)
                    ? sql.branch(
                            given.find(IF_TRUE).orElse(List.of()),
                            given.find(IF_FALSE).orElse(List.of()))
                    : sql.branch();
            return branch.execute(attempt);
        };
    }

    private static Sensor sensor(Entity settings) {
        check(settings);
        return Sensor.finding(
                Sql.AWAITED, attempt -> SqlTasks.look(sql(settings, attempt.context()), attempt.context()));
    }

    /** A JSON object has no order in which several could run. */
    private static void check(Entity settings) {
        if (Stream.of(SQL, FILE, FOLDER).filter(settings::has).count() != 1) {
            throw new ModelException("A SQL task needs one of \"sql\", \"file\" and \"folder\", and only one.");
        } else if (!settings.has(FOLDER) && (settings.has(PATTERN) || settings.has(DEPTH))) {
            throw new ModelException("In a SQL task, \"pattern\" and \"depth\" need \"folder\".");
        }
    }

    private static Entity expanded(Entity settings, Context context) {
        return context.expand(QueryAnnotations.without(settings, List.of(SQL)));
    }

    private static Sql sql(Entity settings, Context context) {
        Entity given = expanded(settings, context);
        Sql sql = Sql.on(given.get(QueryAnnotations.CONNECTION));
        if (settings.has(SQL)) {
            sql = sql.text(settings.get(SQL));
        } else if (given.has(FOLDER)) {
            sql = sql.folder(given.folder().resolve(given.get(FOLDER)), given.get(PATTERN), given.get(DEPTH));
        }
        for (String file : given.find(FILE).orElse(List.of())) {
            sql = sql.file(given.folder().resolve(file));
        }
        sql = given.has(ISOLATION) ? sql.isolation(given.get(ISOLATION)) : sql;
        return given.get(AUTO_COMMIT) ? sql.autoCommit() : sql;
    }
}
