package dev.millrace.scheduler.console.internal.web;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.data.MillraceException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Serves a router on the JDK's server. */
public final class Server implements AutoCloseable {
    private static final int THREADS = 16;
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
    private final ExecutorService threads;

    /** Starts listening. */
    public Server(InetSocketAddress address, Router router) {
        try {
            server = HttpServer.create(address, 0);
        } catch (IOException e) {
            throw new MillraceException("Cannot start the console on " + address + ": " + e.getMessage() + ".", e);
        }
        AtomicInteger count = new AtomicInteger();
        threads = Executors.newFixedThreadPool(
                THREADS, work -> new Thread(work, "millrace-console-" + count.incrementAndGet()));
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try (exchange) {
                send(router.answer(new Request(exchange)), exchange);
            }
        });
        server.start();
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
        threads.shutdownNow();
        try {
            threads.awaitTermination(30, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
