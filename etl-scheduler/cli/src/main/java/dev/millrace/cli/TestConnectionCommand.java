package dev.millrace.cli;

import dev.millrace.data.Entity;
import dev.millrace.data.MillraceException;
import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.extract.files.FileTree;
import dev.millrace.extract.jdbc.spi.Database;
import dev.millrace.extract.mail.Mailbox;
import dev.millrace.extract.remote.Remote;
import dev.millrace.run.Connection;
import dev.millrace.run.Context;
import dev.millrace.spi.BoundPlace;
import dev.millrace.spi.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "test", description = "Logs in to a database, an FTP or SFTP server, or a mailbox.")
final class TestConnectionCommand implements Subcommand {
    @Parameters(paramLabel = "NAME", description = "It is looked up as in a run, so the environment comes first.")
    String id = "";

    @Mixin
    ContextOptions options = new ContextOptions();

    @Override
    public int run(Millrace millrace) throws IOException {
        // Once it is open, the default file is looked in too.
        options.log.existing(millrace.shell());
        Context context = options.context(millrace.shell()).forOneRun();
        Connection connection = context.requireConnection(id);
        // The driver would create it, and so pass a mistyped path.
        LogOption.sqliteFile(connection).filter(Files::notExists).ifPresent(file -> {
            throw new MillraceException(
                    "There is no database at " + file.toAbsolutePath() + ". A run would create an empty one.");
        });
        try (Run run = Run.start("connections test", context)) {
            logIn(connection, run);
        }
        millrace.out().write("Connected to " + connection + ".\n");
        return Millrace.DONE;
    }

    private void logIn(Connection connection, Run run) {
        Entity entity = Entity.of(id);
        switch (connection.type().replaceFirst("\\+.*", "")) {
            case "ftp", "ftps", "sftp" -> {
                try (FileTree tree = Remote.on(id).open(entity, run).tree()) {
                    tree.children(tree.resolve("."));
                } catch (IOException e) {
                    throw new MillraceException("Cannot connect to " + connection + ": " + e.getMessage(), e);
                }
            }
            case "imap", "imaps" -> {
                try (BoundPlace mailbox =
                        Mailbox.on(id).receivedWithin(Duration.ofSeconds(1)).bind(entity, run)) {
                    mailbox.list();
                }
            }
            case "http", "https", "smtp", "smtps", "mongo", "mongodb" ->
                throw new ModelException("The connection " + Names.quote(id) + " can be read, but one of the type "
                        + connection.type() + " cannot be tested. Databases with JDBC, FTP, SFTP and IMAP can.");
            default -> Database.of(connection, run);
        }
    }
}
