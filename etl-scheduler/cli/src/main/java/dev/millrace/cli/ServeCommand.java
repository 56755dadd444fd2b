package dev.millrace.cli;

import dev.millrace.data.ModelException;
import dev.millrace.scheduler.Scheduler;
import dev.millrace.scheduler.SchedulerBuilder;
import dev.millrace.scheduler.console.Console;
import dev.millrace.scheduler.store.Retention;
import dev.millrace.scheduler.store.RunLog;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "serve", description = "Runs a scheduler over a folder of DAG files, until it is stopped.")
final class ServeCommand implements Subcommand {
    /** After draining, a scheduler still waits for the tasks that it interrupts, and for callbacks. */
    private static final Duration GRACE = Duration.ofMinutes(1);

    @Parameters(paramLabel = "DIR", description = "The DAG files. Whoever can write to it can run commands.")
    Path folder = Path.of("");

    @Mixin
    CapacityOptions capacity = new CapacityOptions();

    @Mixin
    RetentionOptions keep = new RetentionOptions();

    @Option(
            names = "--drain",
            paramLabel = "DURATION",
            description = "How long running tasks may go on after SIGTERM. Default: PT5M.")
    String drain = "PT5M";

    @Mixin
    ConsoleOptions console = new ConsoleOptions();

    @Option(names = "--audit-log", paramLabel = "FILE", description = "Append audit lines here, not to standard error.")
    @Nullable
    Path auditLog;

    @Mixin
    ContextOptions options = new ContextOptions();

    @Override
    public int run(Millrace millrace) {
        Shell shell = millrace.shell();
        Duration drainTime = Times.duration("--drain", drain);
        Optional<Retention> retention = keep.retention();
        if (!Files.isDirectory(folder)) {
            throw new ModelException("Cannot serve " + folder + ": there is no such folder.");
        }
        Optional<Function<Scheduler, Console>> starter =
                console.off ? Optional.empty() : Optional.of(console.prepare(shell));
        if (auditLog != null && System.err instanceof TimedLines lines) {
            lines.sendAuditTo(auditLog);
        }
        // Opened first, so that the context has the stored secrets of the default file too.
        RunLog log = options.log.open(shell);
        SchedulerBuilder builder = capacity.appliedTo(Scheduler.on(log))
                .context(options.context(shell))
                .folder(folder)
                .drainFor(drainTime);
        retention.ifPresent(builder::retention);
        shell.timeToStop().accept(drainTime.plus(GRACE));
        try (Narrator narrator = Narrator.withoutLines(log, millrace)) {
            try (Scheduler scheduler = builder.listener(narrator).start()) {
                serve(scheduler, starter, narrator);
                narrator.tell("Stopping. Running tasks have " + drainTime + " to end.");
            }
            narrator.tell("Stopped.");
        }
        return Millrace.DONE;
    }

    /** What is opened here ends before the scheduler drains. */
    private void serve(Scheduler scheduler, Optional<Function<Scheduler, Console>> starter, Narrator narrator) {
        narrator.tell("Serving " + folder + " as " + scheduler + ", with " + scheduler.log() + ".");
        try (Console started = starter.map(start -> start.apply(scheduler)).orElse(null)) {
            if (started != null) {
                announce(started, narrator);
            }
            new CountDownLatch(1).await();
        } catch (InterruptedException expected) {
            // That is the signal. The flag stays cleared, or the scheduler would not drain.
        }
    }

    private void announce(Console started, Narrator narrator) {
        narrator.tell("The console is at " + started.uri());
        if (console.ldap == null && started.accounts().list().isEmpty()) {
            narrator.tell("It has no account. Make one with: millrace users create NAME --role administrator"
                    + (options.log.url == null ? "" : " --log JDBC_URL"));
        }
        if (console.keyStore == null
                && console.publicAddress == null
                && !console.host.matches("localhost|127\\..*|::1")) {
            narrator.tell("It has no TLS, so passwords cross the network in the clear. See --key-store.");
        }
    }
}
