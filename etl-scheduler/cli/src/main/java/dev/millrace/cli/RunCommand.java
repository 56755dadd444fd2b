package dev.millrace.cli;

import dev.millrace.Pipeline;
import dev.millrace.data.ModelException;
import dev.millrace.model.Model;
import dev.millrace.run.Context;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description = "Loads the entities of a producer model into those of a consumer model that have the same names.")
final class RunCommand implements Subcommand {
    @Option(names = "--producer", paramLabel = "MODEL", description = "Where rows come from. Default: AF_PRODUCER.")
    @Nullable
    Path producer;

    @Option(names = "--consumer", paramLabel = "MODEL", description = "Where rows go. Default: AF_CONSUMER.")
    @Nullable
    Path consumer;

    @Mixin
    ParallelOption parallel = new ParallelOption();

    @Mixin
    ReportOption report = new ReportOption();

    @Mixin
    ContextOptions options = new ContextOptions();

    @Override
    public int run(Millrace millrace) throws IOException {
        return report.on(millrace, () -> {
            Context context = options.context(millrace.shell()).withListener(millrace.messages());
            List<Model> models = read(
                    List.of(
                            file(producer, "--producer", "AF_PRODUCER", context),
                            file(consumer, "--consumer", "AF_CONSUMER", context)),
                    context);
            return report.run(
                    parallel.applyTo(Pipeline.of(models.get(0), models.get(1))),
                    context,
                    options.log,
                    millrace.shell());
        });
    }

    /** The mistakes of both models come in one report. */
    private static List<Model> read(List<Path> files, Context context) {
        Set<String> errors = new LinkedHashSet<>();
        List<Model> models = new ArrayList<>();
        for (Path file : files) {
            try {
                models.add(Model.read(file, context));
            } catch (ModelException e) {
                errors.addAll(e.errors());
            }
        }
        if (!errors.isEmpty()) {
            throw new ModelException(List.copyOf(errors));
        }
        return models;
    }

    private static Path file(@Nullable Path given, String option, String variable, Context context) {
        return Optional.ofNullable(given)
                .or(() -> context.variable(variable)
                        .filter(path -> !path.isBlank())
                        .map(Path::of))
                .orElseThrow(
                        () -> new ModelException("run needs " + option + " MODEL, or the variable " + variable + "."));
    }
}
