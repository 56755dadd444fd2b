package dev.millrace.cli;

import dev.millrace.data.DataType;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.history.DagRecord;
import dev.millrace.scheduler.store.history.RunRecord;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "list", description = "Prints the DAGs that schedulers have made known to the run log.")
final class DagListCommand implements Subcommand {
    @Mixin
    FormatOption format = new FormatOption();

    @Mixin
    LogOption log = new LogOption();

    @Override
    public int run(Millrace millrace) throws IOException {
        RunLog found = log.required(millrace.shell());
        Map<String, List<RunRecord>> latest = found.latestRuns(1);
        Function<DagRecord, Optional<RunRecord>> last =
                dag -> latest.getOrDefault(dag.id(), List.of()).stream().findFirst();
        new Listing<DagRecord>()
                .text("dag", DagRecord::id)
                .text("schedule", dag -> dag.outline().schedule())
                .text(
                        "zone",
                        dag -> dag.outline().zone().equals(ZoneOffset.UTC)
                                ? "UTC"
                                : dag.outline().zone())
                .column("paused", DataType.BOOLEAN, dag -> Optional.of(dag.paused()))
                .time("nextRunAt", DagRecord::nextRunAt)
                .optionalText("lastRun", dag -> last.apply(dag).map(RunRecord::name))
                .optionalText("lastState", dag -> last.apply(dag).map(RunRecord::state))
                .print(found.dags().stream(), format, millrace);
        return Millrace.DONE;
    }
}
