package dev.millrace.scheduler.console.internal.runs;

import dev.millrace.scheduler.Scheduler;
import dev.millrace.scheduler.console.internal.operations.DagOperations;
import dev.millrace.scheduler.console.internal.web.Permission;
import dev.millrace.scheduler.console.internal.web.Route;
import dev.millrace.scheduler.console.internal.web.Views;
import java.util.List;

/** The routes of DAGs, runs and attempts. */
public final class RunPages {
    private RunPages() {}

    public static List<Route> routes(DagOperations operations, Views views) {
        Scheduler scheduler = operations.scheduler();
        AttemptPage attempt = new AttemptPage(scheduler, views);
        Buttons buttons = new Buttons(operations);
        return List.of(
                Route.get("/dags", Permission.SEE_RUNS, new DagListPage(scheduler, views)),
                Route.get("/dags/{dag}", Permission.SEE_RUNS, new DagPage(scheduler, views)),
                Route.get("/runs", Permission.SEE_RUNS, new RunListPage(scheduler, views)),
                Route.get("/runs/{run}", Permission.SEE_RUNS, new RunPage(scheduler, views)),
                Route.get("/attempts/{attempt}", Permission.SEE_RUNS, attempt),
                Route.get("/attempts/{attempt}/log", Permission.SEE_RUNS, attempt::newLines),
                Route.post("/dags/{dag}/trigger", Permission.OPERATE, buttons::trigger),
                Route.post("/dags/{dag}/backfill", Permission.OPERATE, buttons::backfill),
                Route.post("/dags/{dag}/pause", Permission.OPERATE, buttons::pause),
                Route.post("/dags/{dag}/resume", Permission.OPERATE, buttons::resume),
                Route.post("/runs/{run}/cancel", Permission.OPERATE, buttons::cancel),
                Route.post("/runs/{run}/clear", Permission.OPERATE, buttons::clear));
    }
}
