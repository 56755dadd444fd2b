package dev.millrace.cli;

import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.logging.LogManager;
import java.util.stream.Collectors;

/** Starts the command line, and does all that concerns the whole process: its streams, logging, signals and exit. */
public final class Main {
    private static final long ROLLBACK_SECONDS = 30;

    private Main() {}

    public static void main(String[] args) {
        var err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
        String command = command(args);
        System.setErr(command.equals("serve") ? new TimedLines(err) : err);
        configureLogging(List.of(args).contains("--verbose") ? "warn" : "off");
        if (command.equals("serve")) {
            System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.dev.millrace.audit", "info");
        }
        var timeToStop = new AtomicReference<>(Duration.ZERO);
        var shell = new Shell(
                System.getenv(),
                System.in,
                new FileOutputStream(FileDescriptor.out),
                err,
                terminals(),
                timeToStop::set);
        var ended = new CountDownLatch(1);
        cancelOnSignal(Thread.currentThread(), ended, timeToStop::get);
        int status;
        try (var unused = new HeadStart(command, List.of(args))) {
            status = Millrace.run(shell, args);
        } finally {
            ended.countDown();
        }
        System.exit(status);
    }

    private static String command(String[] args) {
        return Arrays.stream(args)
                .filter(arg -> !arg.startsWith("-"))
                .findFirst()
                .orElse("");
    }

    /** The launcher says which streams are terminals, since Java can't tell them apart. */
    private static Set<Shell.Channel> terminals() {
        String told = Optional.ofNullable(System.getProperty("millrace.terminals"))
                .orElseGet(() -> hasTerminal() ? "out,err" : "");
        return Arrays.stream(Shell.Channel.values())
                .filter(channel -> told.toUpperCase(Locale.ROOT).contains(channel.name()))
                .collect(Collectors.toSet());
    }

    @SuppressWarnings("SystemConsoleNull") // Some later JDKs always have a console, and those have isTerminal.
    private static boolean hasTerminal() {
        Console console = System.console();
        try {
            return console != null
                    && (boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException e) {
            return true;
        }
    }

    /** An interrupt cancels a run and rolls it back, which the JVM must wait for. */
    private static void cancelOnSignal(Thread command, CountDownLatch ended, Supplier<Duration> timeToStop) {
        Runnable cancel = () -> {
            if (ended.getCount() > 0) {
                command.interrupt();
                long seconds = ROLLBACK_SECONDS + timeToStop.get().toSeconds();
                try {
                    if (!ended.await(seconds, TimeUnit.SECONDS)) {
                        System.err.println("error: The command did not stop within " + seconds + " seconds.");
                    }
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            }
        };
        Runtime.getRuntime().addShutdownHook(new Thread(cancel, "millrace-cancel"));
    }

    /** Defaults only, so that JAVA_OPTS can turn any logger on. */
    private static void configureLogging(String levelOfLibraries) {
        Map.of(
                        "org.slf4j.simpleLogger.defaultLogLevel", levelOfLibraries,
                        "org.slf4j.simpleLogger.showThreadName", "false",
                        "org.slf4j.simpleLogger.log.dev.millrace", "warn",
                        "org.slf4j.simpleLogger.log.dev.millrace.scheduler.internal", "warn",
                        "org.slf4j.simpleLogger.log.dev.millrace.scheduler.internal.engine.Loop", "info",
                        "org.slf4j.simpleLogger.log.dev.millrace.scheduler.file", "info",
                        "org.slf4j.simpleLogger.log.dev.millrace.scheduler.store", "warn",
                        "org.slf4j.simpleLogger.log.dev.millrace.scheduler.Scheduler", "info",
                        // Listeners print what these loggers would repeat.
                        "org.slf4j.simpleLogger.log.dev.millrace.scheduler", "error",
                        "org.slf4j.simpleLogger.log.dev.millrace.Pipeline", "off")
                .forEach(System.getProperties()::putIfAbsent);
        // The PostgreSQL driver logs a malformed URL here, password and all.
        if (System.getProperty("java.util.logging.config.file") == null) {
            LogManager.getLogManager().reset();
        }
    }
}
