package dev.millrace.scheduler.file;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hears from the file system when a folder is worth listing again. Once it is closed, its methods throw. */
final class FolderWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DagFolder.class);

    /** An editor's save is several events, between which the file may be missing or half written. */
    private static final Duration QUIET = Duration.ofMillis(200);

    private static final int MOST_WAITS_FOR_QUIET = 10;

    private final Path root;
    private final WatchService service;
    private volatile Map<WatchKey, Path> watched = Map.of();
    private boolean hasWarned;

    FolderWatch(Path root) throws IOException {
        this.root = root;
        this.service = root.getFileSystem().newWatchService();
    }

    /** Lists the folder, and from now on watches just the folders that it has. One thread at a time may call it. */
    Listing list() {
        Map<WatchKey, Path> now = new HashMap<>();
        Path parent = root.toAbsolutePath().getParent();
        if (parent != null) {
            // Only there is the swap of the folder itself, or of a link to it, to be seen.
            watch(parent, now);
        }
        Listing listing = Listing.of(root, folder -> watch(folder, now));
        watched.keySet().stream().filter(key -> !now.containsKey(key)).forEach(WatchKey::cancel);
        watched = now;
        return listing;
    }

    private void watch(Path folder, Map<WatchKey, Path> now) {
        try {
            now.put(folder.register(service, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY), folder.toAbsolutePath());
        } catch (IOException e) {
            if (!hasWarned && !(e instanceof NoSuchFileException)) {
                hasWarned = true;
                LOG.warn("Cannot watch {}, so its changes are found only by the rescan: {}", folder, e.toString());
            }
        }
    }

    /** Returns when something has changed and is at rest, or after this long. */
    void await(Duration longest) throws InterruptedException {
        if (arrive(longest)) {
            awaitQuiet();
        }
    }

    void awaitQuiet() throws InterruptedException {
        for (int i = 0; i < MOST_WAITS_FOR_QUIET; i++) {
            if (!arrive(QUIET)) {
                return;
            }
        }
    }

    private boolean arrive(Duration longest) throws InterruptedException {
        long start = System.nanoTime();
        long nanos = TimeUnit.NANOSECONDS.convert(longest);
        for (long left = nanos; left > 0; left = nanos - (System.nanoTime() - start)) {
            WatchKey key = service.poll(left, TimeUnit.NANOSECONDS);
            if (key != null) {
                boolean matters = key.pollEvents().stream().anyMatch(event -> matters(key, event));
                key.reset();
                if (matters) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A run log or a task's output in the folder changes all the time, and is no reason to look. */
    private boolean matters(WatchKey key, WatchEvent<?> event) {
        Path folder = watched.get(key);
        if (folder == null || !(event.context() instanceof Path name)) {
            return true;
        }
        Path path = folder.resolve(name);
        return path.startsWith(root.toAbsolutePath())
                && (Listing.isJson(path) || Files.isDirectory(path) || watched.containsValue(path));
    }

    @Override
    public void close() {
        try {
            service.close();
        } catch (IOException e) {
            LOG.warn("Cannot stop watching {}: {}", root, e.toString());
        }
    }
}
