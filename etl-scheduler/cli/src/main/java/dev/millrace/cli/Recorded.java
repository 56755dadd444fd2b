package dev.millrace.cli;

import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.scheduler.store.RunLog;
import dev.millrace.scheduler.store.RunQuery;
import dev.millrace.scheduler.store.history.DagRecord;
import dev.millrace.scheduler.store.history.RunRecord;
import java.util.Optional;

/** Finds what a call names in the run log, or says that it is not there. */
final class Recorded {
    private Recorded() {}

    /** A plain pipeline's name counts too. */
    static String dag(RunLog log, String id) {
        if (log.dag(id).isEmpty() && log.runs(RunQuery.all().dag(id).limit(1)).isEmpty()) {
            throw new ModelException("The run log has no DAG " + Names.quote(id) + "."
                    + Names.suggestion(
                            id, log.dags().stream().map(DagRecord::id).toList()));
        }
        return id;
    }

    /** The name {@code latest} stands for the newest run, unless one is called that. */
    static RunRecord run(RunLog log, String dag, String name) {
        return log.run(dag(log, dag), name)
                .or(() -> name.equals("latest")
                        ? log.runs(RunQuery.all().dag(dag).limit(1)).stream().findFirst()
                        : Optional.empty())
                .orElseThrow(
                        () -> new ModelException("DAG " + Names.quote(dag) + " has no run " + Names.quote(name) + "."));
    }
}
