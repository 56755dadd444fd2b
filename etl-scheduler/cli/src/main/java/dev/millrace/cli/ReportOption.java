package dev.millrace.cli;

import dev.millrace.Pipeline;
import dev.millrace.data.MillraceException;
import dev.millrace.data.ModelException;
import dev.millrace.data.Row;
import dev.millrace.run.Context;
import dev.millrace.run.PartResult;
import dev.millrace.run.RunFailedException;
import dev.millrace.run.RunResult;
import java.io.FileWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a pipeline, or rehearses it, and tells how that ended: in a line on standard output and, if asked, in a file. */
final class ReportOption {
    @Option(names = "--report", paramLabel = "FILE", description = "Write the outcome as JSON, after a failure too.")
    @Nullable
    Path file;

    /** For the rows of XCom entities. */
    @Mixin
    FormatOption format = new FormatOption();

    @Option(names = "--dry-run", description = "Read and check everything, but change no table and no file.")
    boolean dryRun;

    RunResult run(Pipeline pipeline, Context context, LogOption log, Shell shell) {
        return dryRun ? pipeline.dryRun(context) : pipeline.run(log.recording(context, shell));
    }

    /** Runs a pipeline, and gives the exit status if it succeeds. */
    int on(Millrace millrace, Supplier<RunResult> pipeline) throws IOException {
        RunResult result;
        // Opened first: a wrong path then loads nothing, and a killed run leaves no earlier run's success behind.
        try (Writer out = open(file)) {
            JsonReport report = new JsonReport(out, millrace.messages()::safe, dryRun);
            try {
                result = pipeline.get();
            } catch (RuntimeException | OutOfMemoryError e) {
                report.write(e instanceof RunFailedException failed ? failed.result() : null, Millrace.explain(e));
                throw e;
            }
            report.write(result, null);
        } catch (IOException e) {
            throw new MillraceException(
                    "The run has ended, but its report " + file + " could not be written: " + e.getMessage() + ".", e);
        }
        if (result.xcoms().isEmpty()) {
            millrace.out().write(millrace.messages().safe(summary(result)) + "\n");
        } else {
            // Standard output is then for the rows alone.
            millrace.messages().plain(summary(result));
        }
        for (List<Row> rows : result.xcoms().values()) {
            format.print(rows.stream(), Long.MAX_VALUE, millrace);
        }
        return Millrace.DONE;
    }

    static Writer open(@Nullable Path file) {
        if (file == null) {
            return Writer.nullWriter();
        }
        try {
            Path folder = file.toAbsolutePath().getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            // Unlike a channel, this stream can still be written after an interrupt.
            return new FileWriter(file.toFile(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            String reason = e instanceof FileSystemException ? "its folder cannot be made" : e.getMessage();
            throw new ModelException("Cannot write the report " + file + ": " + reason + ".", e);
        }
    }

    private String summary(RunResult result) {
        long loaded = result.count(PartResult.Status.LOADED);
        long skipped = result.count(PartResult.Status.SKIPPED);
        return String.format(
                Locale.ROOT,
                dryRun
                        ? "%s (dry run, nothing is stored): %d document%s read%s in %.1f s; rows: %s"
                        : "%s: %d document%s loaded%s in %.1f s; rows: %s",
                result.pipeline(),
                loaded,
                loaded == 1 ? "" : "s",
                skipped == 0 ? "" : " and " + skipped + " skipped",
                result.duration().toMillis() / 1000.0,
                result.rows());
    }
}
