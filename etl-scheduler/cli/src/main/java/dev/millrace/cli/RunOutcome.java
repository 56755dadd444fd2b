package dev.millrace.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.millrace.data.Names;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.scheduler.store.history.TaskRecord;
import dev.millrace.scheduler.store.history.TaskState;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How a DAG's run and its tasks have ended. */
record RunOutcome(RunRecord run, List<TaskRecord> tasks) {
    private static final int MOST_TOLD = 20;

    static RunOutcome of(RunRecord run, RunLog log) {
        return new RunOutcome(run, log.tasks(run.id()));
    }

    /** Says what went wrong, and gives the exit status. */
    int tell(Messages messages) {
        if (run.state() == RunState.SUCCESS) {
            return Millrace.DONE;
        }
        List<TaskRecord> failed =
                tasks.stream().filter(task -> task.state() == TaskState.FAILED).toList();
        failed.stream()
                .limit(MOST_TOLD)
                .forEach(task -> messages.error("Task " + Names.quote(Listings.label(task.task(), task.item()))
                        + " failed" + task.reason().map(reason -> ": " + reason).orElse(".")));
        if (failed.size() > MOST_TOLD) {
            messages.error((failed.size() - MOST_TOLD) + " more failed.");
        }
        messages.error("The run " + Names.quote(run.name()) + " of DAG " + Names.quote(run.dag())
                + (run.state() == RunState.CANCELLED ? " was cancelled." : " failed."));
        return Millrace.FAILED;
    }

    /** Such as {@code sales: success; tasks: 2 success, 1 skipped}. */
    String summary() {
        Map<TaskState, Long> counts =
                wholeTasks().collect(Collectors.groupingBy(TaskRecord::state, Collectors.counting()));
        return run.dag() + ": " + run.state() + "; tasks: "
                + counts.entrySet().stream()
                        .sorted(Map.Entry.comparingByKey())
                        .map(count -> count.getValue() + " " + count.getKey())
                        .collect(Collectors.joining(", "));
    }

    void writeReport(Writer out) throws IOException {
        try (JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter()) {
            json.writeStartObject();
            json.writeStringField("run", run.state().toString());
            json.writeObjectFieldStart("states");
            for (TaskRecord task : wholeTasks().toList()) {
                json.writeStringField(task.task(), task.state().toString());
            }
            json.writeEndObject();
            json.writeObjectFieldStart("tries");
            for (TaskRecord task : wholeTasks().toList()) {
                json.writeNumberField(task.task(), task.tries());
            }
            json.writeEndObject();
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    private Stream<TaskRecord> wholeTasks() {
        return tasks.stream().filter(task -> task.item() == TaskRecord.WHOLE);
    }
}
