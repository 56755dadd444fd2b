package dev.millrace.scheduler.console.internal.api;

import dev.millrace.scheduler.Scheduler;
import dev.millrace.scheduler.console.access.Accounts;
import dev.millrace.scheduler.console.internal.operations.DagOperations;
import dev.millrace.scheduler.console.internal.operations.SecretOperations;
import dev.millrace.scheduler.console.internal.web.Permission;
import dev.millrace.scheduler.console.internal.web.Response;
import dev.millrace.scheduler.console.internal.web.Route;
import dev.millrace.scheduler.store.RunLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The JSON API, its description, and the check of health. */
public final class Api {
    private Api() {}

    public static List<Route> routes(DagOperations dags, SecretOperations secrets, Accounts accounts) {
        Scheduler scheduler = dags.scheduler();
        RunLog log = scheduler.log();
        RunTypes types = new RunTypes(scheduler.context()::redact);
        List<Endpoint<?>> endpoints = new ArrayList<>(new DagEndpoints(log, dags, types).all());
        endpoints.addAll(new RunEndpoints(log, dags, types).all());
        endpoints.addAll(new AttemptEndpoints(log).all());
        endpoints.addAll(new SecretEndpoints(secrets).all());
        endpoints.addAll(new AccessEndpoints(accounts, log).all());

        List<Route> routes = new ArrayList<>();
        endpoints.forEach(endpoint -> routes.add(endpoint.route()));
        routes.add(Route.get(
                Endpoint.ROOT + "/openapi.json",
                Permission.SIGNED_IN,
                request -> Response.json(OpenApi.of(endpoints))));
        routes.add(Route.get(
                "/health",
                Permission.NONE,
                request -> isUp(scheduler)
                        ? Response.json(Map.of("status", "up"))
                        : Response.json(Map.of("status", "down")).withStatus(503)));
        return routes;
    }

    private static boolean isUp(Scheduler scheduler) {
        try {
            // The cheapest question that the database itself must answer.
            scheduler.log().attempt(0);
            return scheduler.isRunning();
        } catch (RuntimeException e) {
            return false;
        }
    }
}
