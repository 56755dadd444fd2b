package dev.millrace.scheduler.console.internal.settings;

import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.run.SecretSource.Kind;
import dev.millrace.scheduler.console.internal.operations.SecretOperations;
import dev.millrace.scheduler.console.internal.web.Paths;
import dev.millrace.scheduler.console.internal.web.Permission;
import dev.millrace.scheduler.console.internal.web.Request;
import dev.millrace.scheduler.console.internal.web.Response;
import dev.millrace.scheduler.console.internal.web.Route;
import dev.millrace.scheduler.console.internal.web.Views;
import dev.millrace.scheduler.store.StoredSecrets.Entry;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The pages of the stored connections, or those of the variables. */
public final class SecretPages {
    private final Kind kind;
    private final String folder;
    private final SecretOperations secrets;
    private final Views views;

    private SecretPages(Kind kind, SecretOperations secrets, Views views) {
        this.kind = kind;
        this.folder = kind + "s";
        this.secrets = secrets;
        this.views = views;
    }

    public static List<Route> routes(SecretOperations secrets, Views views) {
        SecretPages connections = new SecretPages(Kind.CONNECTION, secrets, views);
        List<Route> routes = new ArrayList<>(connections.routes());
        routes.addAll(new SecretPages(Kind.VARIABLE, secrets, views).routes());
        routes.add(Route.post("/connections/{name}/test", Permission.KEEP_SECRETS, connections::test));
        return routes;
    }

    private List<Route> routes() {
        String all = "/" + folder;
        Permission keep = Permission.KEEP_SECRETS;
        return List.of(
                Route.get(all, keep, request -> list(request, "", "", "")),
                Route.post(all, keep, this::add),
                Route.get(all + "/{name}", keep, request -> one(request, "", "")),
                Route.post(all + "/{name}/replace", keep, this::replace),
                Route.post(all + "/{name}/describe", keep, this::describe),
                Route.post(all + "/{name}/delete", keep, this::delete));
    }

    private Response add(Request request) {
        String name = request.field("name");
        String description = request.field("description");
        try {
            if (secrets.find(kind, name).isPresent()) {
                throw new ModelException(
                        "There is a " + kind + " " + Names.quote(name) + " already. Open it to replace it.");
            }
            save(request, name);
        } catch (ModelException e) {
            // What was typed as a name may be a URL with its password.
            String shown = name.matches("[\\p{L}\\d_. -]*") ? name : "";
            return list(request, String.valueOf(e.getMessage()), shown, description)
                    .withStatus(400);
        }
        if (!description.isEmpty()) {
            secrets.describe(request.caller(), kind, name, description);
        }
        return Response.seeOther(Paths.of(folder, name));
    }

    private Response replace(Request request) {
        String name = secrets.get(kind, request.variable("name")).name();
        try {
            save(request, name);
        } catch (ModelException e) {
            return one(request, "bad", String.valueOf(e.getMessage())).withStatus(400);
        }
        return Response.seeOther(Paths.of(folder, name));
    }

    private void save(Request request, String name) {
        // A browser sends each line break of a text area as CR LF.
        String value = request.field("value").replace("\r\n", "\n");
        if (value.isEmpty()) {
            throw new ModelException("The value is empty, so nothing was saved.");
        }
        if (kind == Kind.VARIABLE && !request.field("plain").isEmpty()) {
            secrets.savePlainVariable(request.caller(), name, value);
        } else {
            secrets.save(request.caller(), kind, name, value);
        }
    }

    private Response describe(Request request) {
        secrets.describe(request.caller(), kind, request.variable("name"), request.field("description"));
        return Response.seeOther(Paths.of(folder, request.variable("name")));
    }

    private Response delete(Request request) {
        secrets.delete(request.caller(), kind, request.variable("name"));
        return Response.seeOther(Paths.of(folder));
    }

    private Response test(Request request) {
        SecretOperations.Trial trial = secrets.test(request.caller(), request.variable("name"));
        return one(request, trial.connected() ? "good" : "bad", trial.message());
    }

    private Response list(Request request, String error, String name, String description) {
        List<Map<String, Object>> entries =
                secrets.list(kind).stream().map(this::shown).toList();
        return page(
                request,
                "secrets",
                Map.of("entries", entries, "notice", error, "name", name, "description", description));
    }

    private Response one(Request request, String tone, String notice) {
        Entry entry = secrets.get(kind, request.variable("name"));
        return page(request, "secret", Map.of("entry", shown(entry), "tone", tone, "notice", notice));
    }

    private Response page(Request request, String template, Map<String, Object> own) {
        Map<String, Object> model = new HashMap<>(own);
        model.put("kind", kind.toString());
        model.put("isConnection", kind == Kind.CONNECTION);
        model.put("hasKey", secrets.hasKey());
        return views.page(request, template, model);
    }

    private Map<String, Object> shown(Entry entry) {
        return Map.of(
                "name", entry.name(),
                "link", Paths.of(folder, entry.name()),
                "type", entry.type().orElse(""),
                "address", entry.address().orElse(""),
                "description", entry.description().orElse(""),
                "key", entry.keyId().orElse(""),
                "changedAt", entry.changedAt().truncatedTo(ChronoUnit.SECONDS).toString());
    }
}
