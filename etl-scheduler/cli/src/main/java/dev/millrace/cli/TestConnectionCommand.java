package dev.millrace.cli;

import dev.millrace.run.Context;
import dev.millrace.spi.ConnectionProbe;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "test", description = "Logs in to a database, an FTP or SFTP server, or a mailbox.")
final class TestConnectionCommand implements Subcommand {
    @Parameters(paramLabel = "NAME", description = "It is looked up as in a run, so the environment comes first.")
    String id = "";

    @Option(names = "--timeout", paramLabel = "DURATION", description = "How long it may take. Default: PT1M.")
    String timeout = "PT1M";

    @Mixin
    ContextOptions options = new ContextOptions();

    @Override
    public int run(Millrace millrace) throws IOException {
        // Once it is open, the default file is looked in too.
        options.log.existing(millrace.shell());
        Context context = options.context(millrace.shell()).forOneRun();
        ConnectionProbe.test(id, context, Times.duration("--timeout", timeout));
        millrace.out().write("Connected to " + context.requireConnection(id) + ".\n");
        return Millrace.DONE;
    }
}
