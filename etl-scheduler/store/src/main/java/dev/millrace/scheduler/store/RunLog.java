package dev.millrace.scheduler.store;

import dev.millrace.data.ModelException;
import dev.millrace.scheduler.store.history.AttemptRecord;
import dev.millrace.scheduler.store.history.DagRecord;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.scheduler.store.history.TaskDuration;
import dev.millrace.scheduler.store.history.TaskRecord;
import dev.millrace.scheduler.store.internal.schema.Migration;
import dev.millrace.scheduler.store.internal.schema.Schema;
import dev.millrace.scheduler.store.internal.sql.Database;
import dev.millrace.scheduler.store.internal.sql.Databases;
import dev.millrace.scheduler.store.internal.sql.Dialect;
import dev.millrace.scheduler.store.internal.tables.Query;
import dev.millrace.scheduler.store.internal.turn.SqlCoordination;
import dev.millrace.scheduler.store.spi.Coordination;
import dev.millrace.scheduler.store.spi.StoreUnavailableException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;

/**
 * The history of DAGs, runs, tasks and attempts, in PostgreSQL or SQLite.
 *
 * <pre>{@code
 * try (RunLog log = RunLog.at("jdbc:postgresql://db/etl?user=etl")) {
 *     for (RunRecord run : log.runs(RunQuery.all().dag("sales").state(RunState.FAILED).limit(10))) {
 *         List<AttemptRecord> attempts = log.attempts(run.id());
 *     }
 * }
 * }</pre>
 *
 * Opening one creates or migrates its tables. It is safe for several threads, and several processes may open the same
 * one. A failure that may pass, such as a lost connection, is a {@link StoreUnavailableException}.
 */
public final class RunLog implements AutoCloseable {
    private final Database database;
    private final SqlCoordination coordination;

    private RunLog(Database database) {
        try {
            Migration.apply(database);
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
        this.database = database;
        this.coordination = new SqlCoordination(database);
    }

    /** On the application's pool, which it never closes. The pool needs two connections or more. */
    public static RunLog on(DataSource dataSource) {
        return new RunLog(Databases.on(dataSource));
    }

    /** With a pool of its own, at a JDBC URL or a connection in Airflow's URI or JSON form. */
    public static RunLog at(String url) {
        return new RunLog(Databases.at(url));
    }

    /** In a SQLite file, which is created with its folder if it is missing. */
    public static RunLog inFile(Path file) {
        return new RunLog(Databases.inFile(file));
    }

    /** For tests and one-off runs. It is a temporary file, which closing deletes. */
    public static RunLog inMemory() {
        return new RunLog(Databases.temporary());
    }

    /**
     * The statements that create the tables, for those who manage their schema with a tool of their own.
     *
     * @param dialect {@code postgresql} or {@code sqlite}
     */
    public static List<String> ddl(String dialect) {
        return Schema.after(0, Dialect.named(dialect));
    }

    /** For schedulers. Applications have no need of it. */
    public Coordination coordination() {
        return coordination;
    }

    /** The DAGs that schedulers have made known, by id. */
    public List<DagRecord> dags() {
        return list(Query.dags("order by id"));
    }

    /** A DAG by its id. */
    public Optional<DagRecord> dag(String id) {
        return first(Query.dag(id));
    }

    /** The runs that match, newest first. */
    public List<RunRecord> runs(RunQuery query) {
        return list(Query.runs(query.clauses(), query.arguments()));
    }

    /** A run by its id. */
    public Optional<RunRecord> run(long id) {
        return first(Query.run(id));
    }

    /** A run by its name in its DAG. */
    public Optional<RunRecord> run(String dag, String name) {
        return first(Query.run(dag, name));
    }

    /** The newest runs of each DAG or pipeline that has any, so many of each, newest first. */
    public Map<String, List<RunRecord>> latestRuns(int count) {
        if (count < 0) {
            throw new ModelException("The number of latest runs cannot be negative, but is " + count + ".");
        }
        return database.read("read the latest runs", session -> Overviews.latestRuns(session, count));
    }

    /** How many runs match in each state, whatever the query's limit. Every state is there. */
    public Map<RunState, Long> countRuns(RunQuery query) {
        return database.read("count runs", session -> Overviews.countRuns(session, query));
    }

    /** A run's tasks, by id, each followed by its items. */
    public List<TaskRecord> tasks(long run) {
        return list(Query.tasksOf(run));
    }

    /** The tasks of several runs. A run that has none is left out. */
    public Map<Long, List<TaskRecord>> tasks(Collection<Long> runs) {
        return database.read("read tasks", session -> Overviews.tasks(session, runs));
    }

    /** How long a task took in those of the matching runs in which it began and ended, newest first. */
    public List<TaskDuration> durations(RunQuery query, String task) {
        return database.read("read durations", session -> Overviews.durations(session, query, task));
    }

    /** A run's attempts, in the order in which they began. */
    public List<AttemptRecord> attempts(long run) {
        return list(Query.attempts("where run_id = ? order by id", run));
    }

    /** An attempt by its id. */
    public Optional<AttemptRecord> attempt(long id) {
        return first(Query.attempts("where id = ?", id));
    }

    /**
     * Deletes old runs with all that belongs to them, in small transactions, while schedulers go on. It spares what
     * those may still need: unfinished runs, the runs that they triggered, the run on the schedule before each of them,
     * and each DAG's latest run on its schedule.
     *
     * @return how many runs it deleted
     */
    public long prune(Retention retention) {
        return new Pruning(database, coordination, retention).run();
    }

    private <T> List<T> list(Query<T> query) {
        return database.read("read the history", query::list);
    }

    private <T> Optional<T> first(Query<T> query) {
        return list(query).stream().findFirst();
    }

    /** Ends its threads, and closes its pool if it has one of its own. */
    @Override
    public void close() {
        coordination.close();
        database.close();
    }

    /** Where it is, without secrets. */
    @Override
    public String toString() {
        return "the run log in " + database;
    }
}
