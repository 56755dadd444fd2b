package dev.millrace.cli;

import dev.millrace.data.ModelException;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.RunQuery;
import dev.millrace.scheduler.store.history.RunKind;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "runs", description = "Prints runs, newest first, or the tasks of one run.")
final class RunsCommand implements Subcommand {
    private static final int USUAL_LIMIT = 50;

    @Parameters(index = "0", arity = "0..1", paramLabel = "DAG", description = "Only this DAG's, or this pipeline's.")
    @Nullable
    String dag;

    @Parameters(index = "1", arity = "0..1", paramLabel = "RUN", description = "A name, or latest: print its tasks.")
    @Nullable
    String name;

    @Option(names = "--state", split = ",", paramLabel = "STATE", description = "Any of ${COMPLETION-CANDIDATES}.")
    List<RunState> states = new ArrayList<>();

    @Option(names = "--kind", split = ",", paramLabel = "KIND", description = "Any of ${COMPLETION-CANDIDATES}.")
    List<RunKind> kinds = new ArrayList<>();

    @Option(
            names = "--from",
            paramLabel = "TIME",
            description = "The earliest start of an interval. With no offset, it is in the DAG's zone, or else UTC.")
    @Nullable
    String from;

    @Option(names = "--to", paramLabel = "TIME", description = "The latest. A date means all that day.")
    @Nullable
    String to;

    @Option(names = "--limit", paramLabel = "N", description = "Print at most so many. Default: 50.")
    @Nullable
    Integer limit;

    @Mixin
    FormatOption format = new FormatOption();

    @Mixin
    LogOption log = new LogOption();

    @Override
    public int run(Millrace millrace) throws IOException {
        RunLog found = log.required(millrace.shell());
        if (dag != null && name != null) {
            if (!states.isEmpty() || !kinds.isEmpty() || from != null || to != null || limit != null) {
                throw new ModelException(
                        "--state, --kind, --from, --to and --limit choose runs, so give no RUN with them.");
            }
            Listings.tasks().print(found.tasks(Recorded.run(found, dag, name).id()).stream(), format, millrace);
            return Millrace.DONE;
        }
        if (limit != null && limit < 1) {
            throw new ModelException("--limit takes 1 or more, not " + limit + ".");
        }
        List<RunRecord> runs = found.runs(query(found).limit(limit == null ? USUAL_LIMIT + 1 : limit));
        if (limit == null && runs.size() > USUAL_LIMIT) {
            millrace.messages().warned("These are the newest " + USUAL_LIMIT + " runs. --limit shows more.");
        }
        Listings.runs().print(runs.stream().limit(limit == null ? USUAL_LIMIT : limit), format, millrace);
        return Millrace.DONE;
    }

    private RunQuery query(RunLog found) {
        RunQuery query = dag == null ? RunQuery.all() : RunQuery.all().dag(Recorded.dag(found, dag));
        if (!states.isEmpty()) {
            query = query.state(states.toArray(RunState[]::new));
        }
        if (!kinds.isEmpty()) {
            query = query.kind(kinds.toArray(RunKind[]::new));
        }
        if (from == null && to == null) {
            return query;
        }
        ZoneId zone = Optional.ofNullable(dag)
                .flatMap(found::dag)
                .map(known -> known.outline().zone())
                .orElse(ZoneOffset.UTC);
        return query.between(
                from == null ? Instant.MIN : Times.instant("--from", from, zone),
                to == null ? Instant.MAX : Times.last("--to", to, zone));
    }
}
