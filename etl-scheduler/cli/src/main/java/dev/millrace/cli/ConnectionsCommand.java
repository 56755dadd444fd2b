package dev.millrace.cli;

import dev.millrace.run.SecretSource.Kind;
import dev.millrace.scheduler.store.RunLog;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(
        name = "connections",
        description = "Lists, stores, deletes and tests the connections in the run log.",
        subcommands = {
            ConnectionsCommand.ListAll.class,
            ConnectionsCommand.Save.class,
            ConnectionsCommand.Delete.class,
            TestConnectionCommand.class
        })
final class ConnectionsCommand {
    @Command(name = "list", description = "Prints the stored connections, without logins, passwords and parameters.")
    static final class ListAll extends ListSecretsCommand {
        ListAll() {
            super(Kind.CONNECTION, "name", "type", "address", "description", "key", "changedAt");
        }
    }

    @Command(name = "set", description = "Stores a JDBC URL, a URI or JSON, encrypted with MILLRACE_SECRET_KEYS.")
    static final class Save extends SetSecretCommand {
        Save() {
            super(Kind.CONNECTION);
        }
    }

    @Command(name = "delete", description = "Deletes a stored connection.")
    static final class Delete extends NamedSecretCommand {
        Delete() {
            super(Kind.CONNECTION);
        }

        @Override
        Optional<String> apply(RunLog found, Shell shell) {
            return delete(found);
        }
    }
}
