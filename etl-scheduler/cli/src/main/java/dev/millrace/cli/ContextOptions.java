package dev.millrace.cli;

import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.extract.http.vault.Vault;
import dev.millrace.run.Context;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that every command takes. */
final class ContextOptions {
    @Option(
            names = "--var",
            paramLabel = "NAME=VALUE",
            description = "A variable for {{ NAME }}, or a limit. Repeatable.")
    Map<String, String> variables = new LinkedHashMap<>();

    @Option(
            names = "--connection",
            paramLabel = "ID=URL",
            description =
                    "A connection that a model names, as a JDBC URL, a URI or JSON; tables use dwh by default. Repeatable.")
    Map<String, String> connections = new LinkedHashMap<>();

    @Option(
            names = "--secrets",
            paramLabel = "FILE",
            description = "A JSON or .env file of connections and variables. Default: MILLRACE_SECRETS_FILE.")
    @Nullable
    Path secrets;

    @Mixin
    LogOption log = new LogOption();

    private @Nullable Context base;

    /** A text without the secrets that the command has looked up. */
    String redact(String text) {
        return base == null ? text : base.redact(text);
    }

    Context context(Shell shell) {
        if (base == null) {
            Context plain = Context.create(shell.environment());
            base = Vault.fromEnvironment(shell.environment())
                    .map(vault -> plain.withSecretSource("vault", vault))
                    .orElse(plain);
        }
        Context context = secrets == null ? base : base.withSecretsFile(secrets);
        for (Map.Entry<String, String> variable : variables.entrySet()) {
            context = context.withVariable(variable.getKey(), variable.getValue());
        }
        for (Map.Entry<String, String> connection : connections.entrySet()) {
            // Without an id, a URL is split at its first parameter.
            if (connection.getKey().matches("(?s)jdbc:.*|.*://.*|\\s*\\{.*")) {
                throw new ModelException("--connection takes ID=URL, such as dwh=jdbc:sqlite:dwh.db.");
            }
            try {
                context = context.withConnection(connection.getKey(), connection.getValue());
            } catch (ModelException e) {
                throw new ModelException(
                        "Cannot read --connection " + Names.quote(connection.getKey()) + ". " + e.getMessage(), e);
            }
        }
        return log.attachTo(context, shell);
    }
}
