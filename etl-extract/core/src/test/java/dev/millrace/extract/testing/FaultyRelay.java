package dev.millrace.extract.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** Relays TCP to a server on loopback, and on request cuts or stalls what passes. */
public final class FaultyRelay implements AutoCloseable {
    private final int serverPort;
    private final ServerSocket listener;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final AtomicLong bytesLeft = new AtomicLong(Long.MAX_VALUE);
    private volatile boolean stalls;

    private FaultyRelay(int serverPort) throws IOException {
        this.serverPort = serverPort;
        listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    }

    public static FaultyRelay to(int serverPort) {
        try {
            FaultyRelay relay = new FaultyRelay(serverPort);
            relay.threads.submit(relay::accept);
            return relay;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** After this many more bytes, in either direction, every connection that carries more is closed. */
    public void cutAfter(long bytes) {
        stalls = false;
        bytesLeft.set(bytes);
    }

    /** After this many more bytes, connections stay open and nothing more is read from them. */
    public void stallAfter(long bytes) {
        stalls = true;
        bytesLeft.set(bytes);
    }

    /** Closes the connections that there are, and lets new ones work. */
    public void mend() {
        sockets.forEach(this::drop);
        bytesLeft.set(Long.MAX_VALUE);
    }

    private Void accept() throws IOException {
        while (true) {
            Socket client = listener.accept();
            // Before mend() can close it, which would make this throw and end the relay.
            client.setTcpNoDelay(true);
            sockets.add(client);
            Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
            server.setTcpNoDelay(true);
            sockets.add(server);
            threads.execute(() -> pump(client, server));
            threads.execute(() -> pump(server, client));
        }
    }

    private void pump(Socket from, Socket to) {
        byte[] buffer = new byte[8192];
        try {
            for (int read; (read = from.getInputStream().read(buffer)) >= 0; ) {
                long allowed = Math.max(0, bytesLeft.getAndAdd(-read));
                to.getOutputStream().write(buffer, 0, (int) Math.min(read, allowed));
                if (allowed < read) {
                    if (stalls) {
                        return;
                    }
                    throw new IOException("cut");
                }
            }
            to.shutdownOutput();
        } catch (IOException e) {
            drop(from);
            drop(to);
        }
    }

    private void drop(Socket socket) {
        sockets.remove(socket);
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        mend();
        threads.shutdownNow();
    }
}
