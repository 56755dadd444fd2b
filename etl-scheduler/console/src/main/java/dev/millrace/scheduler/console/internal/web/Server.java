package dev.millrace.scheduler.console.internal.web;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.millrace.data.MillraceException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;

/** Serves a router on the JDK's server. */
public final class Server implements AutoCloseable {
    private static final int THREADS = 64;
    private static final Map<String, String> ALWAYS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    private final HttpServer server;
    private final ThreadPoolExecutor threads;
    private final Deadlines deadlines;

    /** Starts listening. A client has the patience to send its request, and again to take the answer. */
    public Server(InetSocketAddress address, Optional<SSLContext> tls, Duration patience, Router router) {
        server = listen(address, tls);
        deadlines = new Deadlines(patience);
        AtomicInteger count = new AtomicInteger();
        threads = new ThreadPoolExecutor(
                THREADS,
                THREADS,
                1,
                TimeUnit.MINUTES,
                new LinkedBlockingQueue<>(),
                work -> new Thread(work, "millrace-console-" + count.incrementAndGet()));
        threads.allowCoreThreadTimeOut(true);
        server.setExecutor(exchange -> threads.execute(() -> {
            deadlines.start();
            try {
                exchange.run();
            } finally {
                deadlines.stop();
            }
        }));
        server.createContext("/", exchange -> {
            try (exchange) {
                send(answer(new Request(exchange), router), exchange);
            }
        });
        server.start();
    }

    private static HttpServer listen(InetSocketAddress address, Optional<SSLContext> tls) {
        try {
            if (address.isUnresolved()) {
                throw new IOException("the host is unknown");
            } else if (tls.isEmpty()) {
                return HttpServer.create(address, 0);
            }
            HttpsServer secure = HttpsServer.create(address, 0);
            secure.setHttpsConfigurator(new HttpsConfigurator(tls.get()));
            return secure;
        } catch (IOException e) {
            throw new MillraceException("Cannot start the console on " + address + ": " + e.getMessage() + ".", e);
        }
    }

    /** The body is read first, so that no deadline interrupts a handler. */
    private Response answer(Request request, Router router) {
        try {
            request.body();
        } catch (Refusal e) {
            return router.refuse(request, e);
        }
        deadlines.stop();
        try {
            return router.answer(request);
        } finally {
            deadlines.start();
        }
    }

    private static void send(Response response, HttpExchange exchange) throws IOException {
        ALWAYS.forEach(exchange.getResponseHeaders()::set);
        response.headers().forEach(exchange.getResponseHeaders()::set);
        byte[] body = exchange.getRequestMethod().equals("HEAD")
                ? new byte[0]
                : response.body().getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(response.status(), body.length == 0 ? -1 : body.length);
        if (body.length > 0) {
            exchange.getResponseBody().write(body);
        }
    }

    public int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        end(threads);
        deadlines.close();
    }

    static void end(ExecutorService threads) {
        threads.shutdownNow();
        try {
            threads.awaitTermination(30, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
