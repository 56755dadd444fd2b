package dev.millrace.scheduler.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.scheduler.cluster.Member.Point;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Starts {@link Member}s, and lets them pass every point but the one at which a test wants one. */
final class Members implements AutoCloseable {
    private final String url;
    private final Path inbox;
    private final List<Process> started = new ArrayList<>();
    private final ExecutorService readers = Executors.newCachedThreadPool();
    private CompletableFuture<Process> caught = new CompletableFuture<>();
    private Point wanted = Point.STEP;
    private int left;

    Members(String url, Path inbox) {
        this.url = url;
        this.inbox = inbox;
    }

    /** Gives what is done when it has taken its first step. */
    Future<?> start() throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Djava.io.tmpdir=" + inbox,
                        "-Dslf4j.provider=" + Member.Logging.class.getName(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Member.class.getName(),
                        url,
                        inbox.toString())
                .redirectError(ProcessBuilder.Redirect.appendTo(
                        inbox.resolve("errors.log").toFile()))
                .start();
        started.add(process);
        CompletableFuture<Process> atWork = new CompletableFuture<>();
        readers.execute(() -> follow(process, atWork));
        return atWork;
    }

    private void follow(Process process, CompletableFuture<Process> atWork) {
        try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                atWork.complete(process);
                if (!catches(process, Point.valueOf(line))) {
                    release(process);
                }
            }
            atWork.completeExceptionally(new IOException("The JVM has ended."));
        } catch (IOException e) {
            atWork.completeExceptionally(e);
        }
    }

    /** Holds the one that is the n-th to come to a point. */
    synchronized Future<Process> catchAt(Point point, int time) {
        wanted = point;
        left = time;
        caught = new CompletableFuture<>();
        return caught;
    }

    private synchronized boolean catches(Process process, Point point) {
        return point == wanted && --left == 0 && caught.complete(process);
    }

    static void release(Process process) throws IOException {
        process.getOutputStream().write(0);
        process.getOutputStream().flush();
    }

    static void signal(Process process, String name) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    @Override
    public void close() {
        started.forEach(process -> process.destroyForcibly().onExit().join());
        readers.shutdownNow();
    }
}
