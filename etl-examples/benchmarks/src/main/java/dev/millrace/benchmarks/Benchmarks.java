package dev.millrace.benchmarks;

import dev.millrace.benchmarks.data.DataSet;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Times Millrace beside its peers, and prints the table of {@code docs/speed.md}. */
@CommandLine.Command(name = "benchmarks", showDefaultValues = true, mixinStandardHelpOptions = true)
@SuppressWarnings("NullAway.Init")
public final class Benchmarks implements Callable<Integer> {
    private static final int MOST_ROWS_OF_A_SHEET = (1 << 20) - 1;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "GROUP", description = "What to measure.")
    private List<Group> groups = List.of(Group.values());

    @Option(names = "--runs", description = "Runs of each job.")
    private int runs = 3;

    @Option(names = "--rows", description = "Rows of a file.")
    private int rows = 1_000_000;

    @Option(names = "--tasks", description = "Independent tasks.")
    private int tasks = 10_000;

    @Option(names = "--url", description = "A PostgreSQL to use in place of a throwaway one, as a superuser.")
    private @Nullable String url;

    @Option(names = "--folder", description = "Where the generated files are kept.")
    private Path folder = target().resolve("benchmarks");

    @Option(names = "--millrace", description = "The command line's launcher.")
    private Path launcher = target().resolve("../../../etl-scheduler/cli/target/millrace/bin/millrace")
            .normalize();

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmarks()).execute(args));
    }

    @Override
    public Integer call() throws IOException, SQLException {
        if (runs < 1 || tasks < 1 || rows < 1 || rows > MOST_ROWS_OF_A_SHEET) {
            throw new ParameterException(
                    spec.commandLine(),
                    "Each number must be 1 or more, and a sheet holds " + MOST_ROWS_OF_A_SHEET + " rows at most.");
        }
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter progress = spec.commandLine().getErr();
        Path files = folder.toAbsolutePath();
        try (Postgres postgres = url == null ? Postgres.throwaway() : Postgres.at(url)) {
            Comparison comparison = new Comparison(
                    new Programs(launcher, files), new Trials(postgres), new DataSet(files, rows), tasks);
            List<String> table = new ArrayList<>(List.of(Report.head()));
            try {
                for (Group group : groups) {
                    List<Line> lines = comparison.lines(group);
                    List<Trial> trials = lines.stream()
                            .flatMap(line -> line.trials().stream())
                            .distinct()
                            .toList();
                    Times times = Times.of(trials, runs, news -> progress.println(group + " " + news));
                    lines.forEach(line -> table.add(Report.row(line.cells(times))));
                }
            } finally {
                // A job that fails does not cost the groups that were measured before it.
                table.forEach(out::println);
            }
            out.printf(
                    Locale.ROOT,
                    "%nRows: %,d. Runs of each job: %d. %s; %s.%n",
                    rows,
                    runs,
                    Report.machine(),
                    postgres.describe());
        }
        return 0;
    }

    /** This module's build folder. */
    private static Path target() {
        try {
            return Path.of(Benchmarks.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .resolve("..")
                    .normalize();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
