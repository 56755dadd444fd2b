package dev.millrace.cli;

import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.data.Problem;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.history.AttemptRecord;
import dev.millrace.scheduler.store.history.DocumentRecord;
import dev.millrace.scheduler.store.history.LogLine;
import dev.millrace.scheduler.store.history.ProblemRecord;
import dev.millrace.scheduler.store.history.RunRecord;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "logs", description = "Prints the log lines of a run's attempts, or their documents or bad cells.")
final class LogsCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "DAG", description = "Its id, or a pipeline's name.")
    String dag = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "RUN", description = "Its name. Default: latest.")
    String name = "latest";

    @Option(names = "--task", paramLabel = "TASK", description = "Only this task's attempts.")
    @Nullable
    String task;

    @Option(names = "--item", paramLabel = "N", description = "Only those for this item, counted from 0.")
    @Nullable
    Integer item;

    @Option(names = "--try", paramLabel = "N", description = "Only this try, counted from 1.")
    @Nullable
    Integer number;

    @Option(names = "--documents", description = "Print the documents that were loaded, skipped or failed.")
    boolean documents;

    @Option(names = "--problems", description = "Print the bad cells, rows and documents.")
    boolean problems;

    @Mixin
    FormatOption format = new FormatOption();

    @Mixin
    LogOption log = new LogOption();

    private record Entry<T>(AttemptRecord attempt, T record) {}

    @Override
    public int run(Millrace millrace) throws IOException {
        if (documents && problems) {
            throw new ModelException("Give --documents or --problems, not both.");
        }
        RunLog found = log.required(millrace.shell());
        List<AttemptRecord> attempts = attempts(found, Recorded.run(found, dag, name));
        if (documents) {
            documentColumns().print(entries(attempts, id -> found.documents(id).stream()), format, millrace);
        } else if (problems) {
            problemColumns()
                    .print(
                            entries(attempts, id -> found.problems(id).stream().map(ProblemRecord::problem)),
                            format,
                            millrace);
        } else {
            lineColumns().print(entries(attempts, id -> AttemptLines.after(0, id, found)), format, millrace);
        }
        return Millrace.DONE;
    }

    private List<AttemptRecord> attempts(RunLog found, RunRecord run) {
        List<AttemptRecord> all = found.attempts(run.id());
        List<AttemptRecord> chosen = all.stream()
                .filter(attempt -> task == null || task.equals(attempt.task()))
                .filter(attempt -> item == null || item == attempt.item())
                .filter(attempt -> number == null || number == attempt.number())
                .toList();
        if (chosen.isEmpty() && (task != null || item != null || number != null)) {
            List<String> tried =
                    all.stream().map(AttemptRecord::task).distinct().toList();
            throw new ModelException("The run " + Names.quote(run.name()) + " has no such attempt."
                    + (task == null || tried.contains(task) ? "" : Names.suggestion(task, tried))
                    + " \"millrace dag runs " + dag + " " + run.name() + "\" shows its tasks.");
        }
        return chosen;
    }

    private static <T> Stream<Entry<T>> entries(List<AttemptRecord> attempts, Function<Long, Stream<T>> records) {
        return attempts.stream()
                .flatMap(attempt -> records.apply(attempt.id()).map(record -> new Entry<>(attempt, record)));
    }

    private static <T> Listing<Entry<T>> attemptColumns() {
        return new Listing<Entry<T>>()
                .text("task", entry -> entry.attempt().task())
                .number("item", entry -> Listings.item(entry.attempt().item()))
                .number("try", entry -> Optional.of(entry.attempt().number()));
    }

    private static Listing<Entry<LogLine>> lineColumns() {
        return LogsCommand.<LogLine>attemptColumns()
                .time("at", entry -> Optional.of(entry.record().at()))
                .text("level", entry -> entry.record().level().name().toLowerCase(Locale.ROOT))
                .text("text", entry -> entry.record().text());
    }

    private static Listing<Entry<DocumentRecord>> documentColumns() {
        return LogsCommand.<DocumentRecord>attemptColumns()
                .text("document", entry -> entry.record().name())
                .text("status", entry -> entry.record().status().name().toLowerCase(Locale.ROOT))
                .optionalText("consumer", entry -> entry.record().consumer())
                .number("rows", entry -> entry.record().rows().stream().boxed().findFirst())
                .optionalText("reason", entry -> entry.record().reason());
    }

    private static Listing<Entry<Problem>> problemColumns() {
        return LogsCommand.<Problem>attemptColumns()
                .text("place", entry -> entry.record().origin())
                .optionalText(
                        "attribute", entry -> Optional.ofNullable(entry.record().attribute()))
                .optionalText(
                        "value", entry -> Optional.ofNullable(entry.record().value()))
                .text("reason", entry -> entry.record().reason());
    }
}
