package dev.millrace.cli;

import dev.millrace.Pipeline;
import dev.millrace.data.ModelException;
import dev.millrace.load.jdbc.Table;
import dev.millrace.run.Context;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "load",
        description =
                "Loads a file into a table with no model: infers the columns, and creates the table if it is absent.")
final class LoadCommand implements Subcommand {
    @Parameters(paramLabel = "FILE", description = FileOptions.FILE)
    Path file = Path.of("");

    @Option(
            names = "--into",
            required = true,
            paramLabel = "JDBC_URL",
            description = "The database, such as jdbc:sqlite:dwh.db.")
    String url = "";

    @Option(names = "--table", paramLabel = "NAME", description = "Default: the file's name without its extension.")
    @Nullable
    String table;

    @Option(
            names = "--key",
            arity = "1..*",
            paramLabel = "COLUMN",
            description = "Insert or update by these columns. Default: append.")
    List<String> key = new ArrayList<>();

    @Mixin
    FileOptions reading = new FileOptions();

    @Mixin
    ParallelOption parallel = new ParallelOption();

    @Mixin
    ReportOption report = new ReportOption();

    @Mixin
    ContextOptions options = new ContextOptions();

    @Override
    public int run(Millrace millrace) throws IOException {
        return report.on(millrace, () -> {
            if (!url.startsWith("jdbc:")) {
                throw new ModelException(
                        "--into takes a JDBC URL, such as jdbc:sqlite:dwh.db or jdbc:postgresql://host/database.");
            }
            String name =
                    table != null ? table : String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
            Context context = options.context(millrace.shell());
            Table target = Table.of(url, name).create();
            Pipeline pipeline = Pipeline.named(name)
                    .from(reading.source(file, context))
                    .to(key.isEmpty() ? target : target.upsertOn(key.toArray(String[]::new)));
            return report.run(
                    parallel.applyTo(pipeline),
                    context.withListener(millrace.messages()),
                    options.log,
                    millrace.shell());
        });
    }
}
