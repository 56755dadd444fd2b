package dev.millrace.cli;

import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.load.jdbc.Tables;
import dev.millrace.scheduler.store.RunLog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "ddl",
        description = "Prints the SQL for a model's tables, or for Millrace's own, or creates the tables.")
final class DdlCommand implements Subcommand {
    @Option(names = "--consumer", paramLabel = "MODEL", description = "A consumer model, or a folder of them.")
    @Nullable
    Path consumer;

    @Option(
            names = "--dialect",
            paramLabel = "NAME",
            description = "The kind of database, such as postgresql or sqlite.")
    @Nullable
    String dialect;

    @Option(names = "--apply", description = "Create the model's missing tables on their connections.")
    boolean apply;

    @Option(names = "--run-log", description = "Print the SQL for the run log's tables.")
    boolean runLog;

    @Mixin
    ContextOptions options = new ContextOptions();

    @Override
    public int run(Millrace millrace) throws IOException {
        List<String> lines;
        if (runLog) {
            if (dialect == null || consumer != null || apply) {
                throw new ModelException("Give --run-log with --dialect, and with neither --consumer nor --apply.");
            }
            lines = ended(RunLog.ddl(dialect));
        } else if (apply && consumer != null && dialect == null) {
            lines = tables(consumer, millrace).create().stream()
                    .map(name -> "Created " + name)
                    .toList();
        } else if (!apply && dialect != null) {
            List<String> statements = consumer == null
                    ? Tables.ownSql(dialect)
                    : tables(consumer, millrace).sql(dialect);
            lines = ended(statements);
        } else {
            throw new ModelException("Give either --dialect, to print the SQL, or --apply with --consumer, to run it.");
        }
        for (String line : lines) {
            millrace.out().write(line + "\n");
        }
        millrace.out().flush();
        return Millrace.DONE;
    }

    private static List<String> ended(List<String> statements) {
        return statements.stream().map(statement -> statement + ";").toList();
    }

    private Tables tables(Path models, Millrace millrace) {
        Tables tables = Tables.in(models, options.context(millrace.shell()));
        for (String entity : tables.undefined()) {
            millrace.messages()
                    .warned("Entity " + Names.quote(entity)
                            + " is left out: only a run can tell its attributes or types.");
        }
        return tables;
    }
}
