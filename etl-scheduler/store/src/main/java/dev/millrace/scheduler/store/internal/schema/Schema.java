package dev.millrace.scheduler.store.internal.schema;

import dev.millrace.data.MillraceException;
import dev.millrace.scheduler.store.internal.sql.Database;
import dev.millrace.scheduler.store.internal.sql.Dialect;
import java.util.ArrayList;
import java.util.List;

/**
 * The versions of the tables, and of the JSON in them. A version that has been released never changes. Statements may
 * hold the placeholders of {@link Dialect#define}.
 */
public final class Schema {
    /** Groups of statements. */
    private static final List<List<String>> VERSION_1 = List.of(
            // The history
            HistoryTables.STATEMENTS,
            // What attempts tell
            RecordTables.STATEMENTS,
            // Connections and variables
            SecretTables.STATEMENTS,
            // Who may use the console, and what they did
            AccessTables.STATEMENTS);

    private static final List<List<List<String>>> VERSIONS = List.of(VERSION_1);

    /** The tables whose rows go when their attempt is pruned. Each has an indexed column {@code attempt_id}. */
    public static final List<String> OF_ATTEMPTS = RecordTables.NAMES;

    public static final String VERSION_TABLE = "millrace_run_log_version";
    public static final String VERSION_QUERY = "select max(version) from " + VERSION_TABLE;
    static final int LATEST = VERSIONS.size();

    private Schema() {}

    /** The statements that lead from a version, or from 0, to the latest. */
    public static List<String> after(int version, Dialect dialect) {
        List<String> statements = new ArrayList<>();
        if (version == 0) {
            statements.add("create table if not exists " + VERSION_TABLE
                    + " (\n  version integer primary key,\n  applied_at {instant} not null\n)");
        }
        for (int next = version + 1; next <= LATEST; next++) {
            VERSIONS.get(next - 1).forEach(statements::addAll);
            statements.add("insert into " + VERSION_TABLE + " (version, applied_at) values (" + next + ", {now})");
        }
        return statements.stream().map(dialect::define).toList();
    }

    public static int requireKnown(int version, Database database) {
        if (version > LATEST) {
            throw new MillraceException("The run log in " + database + " has version " + version + " (table "
                    + VERSION_TABLE + "), and this release of Millrace knows versions up to " + LATEST
                    + ". Use a newer release.");
        }
        return version;
    }
}
