package dev.millrace.cli;

import dev.millrace.data.MillraceException;
import dev.millrace.data.ModelException;
import dev.millrace.scheduler.Scheduler;
import dev.millrace.scheduler.console.Console;
import dev.millrace.scheduler.console.ConsoleBuilder;
import dev.millrace.scheduler.console.access.Ldap;
import dev.millrace.scheduler.store.SecretKeys;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the console that {@code serve} starts. */
final class ConsoleOptions {
    private static final String STORE_PASSWORD = "MILLRACE_KEY_STORE_PASSWORD";

    @Option(names = "--no-console", description = "Run the scheduler alone.")
    boolean off;

    @Option(names = "--host", paramLabel = "HOST", description = "Where the console listens. Default: 127.0.0.1.")
    String host = "127.0.0.1";

    @Option(names = "--port", paramLabel = "PORT", description = "The console's port, or 0 for any. Default: 8080.")
    int port = 8080;

    @Option(names = "--public-address", paramLabel = "URL", description = "What users type, if it isn't the host.")
    @Nullable
    URI publicAddress;

    @Option(names = "--trust-proxy", paramLabel = "IP", description = "Believe its X-Forwarded-For. Repeatable.")
    List<String> proxies = new ArrayList<>();

    @Option(
            names = "--key-store",
            paramLabel = "FILE",
            description = "Serve HTTPS with this PKCS12 file, whose password is " + STORE_PASSWORD + ".")
    @Nullable
    Path keyStore;

    @Option(names = "--ldap", paramLabel = "FILE", description = "A JSON file that names a directory of users.")
    @Nullable
    Path ldap;

    /** Reads its files and tries its port now, so that a wrong one stops the command before any task begins. */
    Function<Scheduler, Console> prepare(Shell shell) {
        SecretKeys keys = SecretKeys.fromEnvironment(shell.environment());
        Optional<SSLContext> tls = Optional.ofNullable(keyStore).map(file -> tls(file, shell));
        Optional<Ldap> directory = Optional.ofNullable(ldap).map(file -> LdapFile.read(file, shell.environment()));
        tryPort();
        return scheduler -> {
            ConsoleBuilder builder = Console.on(scheduler).host(host).port(port).secrets(keys);
            Optional.ofNullable(publicAddress).ifPresent(builder::publicAddress);
            proxies.forEach(builder::trustProxy);
            tls.ifPresent(builder::tls);
            directory.ifPresent(builder::ldap);
            return builder.start();
        };
    }

    private void tryPort() {
        try (ServerSocket trial = new ServerSocket()) {
            trial.bind(new InetSocketAddress(host, port));
        } catch (IOException | IllegalArgumentException e) {
            throw new MillraceException(
                    "Cannot start the console on " + host + ", port " + port + ": " + e.getMessage()
                            + ". Change --host or --port, or give --no-console.",
                    e);
        }
    }

    private static SSLContext tls(Path file, Shell shell) {
        char[] password = shell.environment().getOrDefault(STORE_PASSWORD, "").toCharArray();
        try (InputStream in = Files.newInputStream(file)) {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(in, password);
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, password);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return context;
        } catch (IOException | GeneralSecurityException e) {
            throw new ModelException(
                    "Cannot open the key store " + file + " with the password in " + STORE_PASSWORD + ": " + e, e);
        }
    }
}
