package dev.millrace.scheduler.file;

import dev.millrace.data.ModelException;
import dev.millrace.run.Context;
import dev.millrace.scheduler.dag.Dag;
import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The DAGs of a folder and its subfolders, kept up to date. Thread-safe.
 *
 * <pre>{@code
 * try (DagFolder folder = DagFolder.read(Path.of("dags"), context, listener).watch()) {
 *     folder.errors().forEach((file, errors) -> show(file, errors));
 * }
 * }</pre>
 *
 * <p>It reads each {@code *.json} that {@linkplain DagFile#isDagFile is a DAG file}, follows links, and passes over names
 * that start with a dot. It enters only subfolders named {@code *.dags}. A broken file harms no other, and its last
 * good version stays. So do the DAGs of a folder that cannot be read. Of two files with one id, the one that had it first
 * keeps it; if they are found together, the first by path.
 *
 * <p>Whoever can put a file in the folder can run commands, so keep inboxes out of it or mark them.
 */
public final class DagFolder implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DagFolder.class);
    private static final Duration RESCAN = Duration.ofSeconds(30);

    private final Path root;
    private final Catalog catalog;
    private @Nullable FolderWatch changes;
    private @Nullable Thread thread;
    private boolean closed;

    /**
     * Hears of changes, one at a time. If {@code added}, {@code changed} or {@code removed} throws, the change has not
     * happened: the file counts as broken, and the change is offered again at each look.
     */
    public interface Listener {
        /** A DAG with a new id. Throw a {@link ModelException} to refuse it. */
        default void added(Dag dag) {}

        /** A new version of a DAG, or the same from another file. Throw a {@link ModelException} to refuse it. */
        default void changed(Dag dag) {}

        /** No file has this id any more. */
        default void removed(String dagId) {}

        /** A file or folder has errors, other than those last told. */
        default void broken(Path file, List<String> errors) {}
    }

    private DagFolder(Path root, Catalog catalog) {
        this.root = root;
        this.catalog = catalog;
    }

    /** As {@link #read(Path, Context, Listener)}, with nobody to tell. */
    public static DagFolder read(Path folder, Context context) {
        return read(folder, context, new Listener() {});
    }

    /**
     * Reads the folder, and tells the listener of what it holds before returning. It starts no thread.
     *
     * @throws ModelException if it is not a folder
     */
    public static DagFolder read(Path folder, Context context, Listener listener) {
        if (!Files.isDirectory(folder)) {
            throw new ModelException("Cannot read the DAGs in " + folder + ": there is no such folder.");
        }
        DagFolder dags = new DagFolder(folder.toAbsolutePath().normalize(), new Catalog(context, listener));
        dags.refresh();
        return dags;
    }

    /** As {@link #watch(Duration)}, with a rescan every 30 seconds. */
    public DagFolder watch() {
        return watch(RESCAN);
    }

    /**
     * Follows changes until it is closed, on a thread named {@code millrace-dag-folder}.
     *
     * @param rescan how often to look unprompted, since a network drive may tell of no change
     */
    public synchronized DagFolder watch(Duration rescan) {
        if (rescan.isNegative() || rescan.isZero()) {
            throw new ModelException("The time between rescans must be longer than zero, not " + rescan + ".");
        }
        if (thread != null || closed) {
            throw new IllegalStateException("A DAG folder is watched only once, and not after it is closed.");
        }
        try {
            FolderWatch opened = new FolderWatch(root);
            changes = opened;
            thread = new Thread(() -> follow(opened, rescan), "millrace-dag-folder");
        } catch (IOException e) {
            throw new ModelException("Cannot watch " + root + ": " + e.getMessage() + ".", e);
        }
        // What changed before the watches were set would otherwise wait for the rescan.
        refresh();
        thread.setDaemon(true);
        thread.start();
        return this;
    }

    /** Looks now, and returns when the listener has been told. It does nothing once closed. */
    public synchronized void refresh() {
        if (!closed) {
            catalog.update(list());
        }
    }

    /** The last good version of each DAG, in order of id. */
    public List<Dag> dags() {
        return catalog.dags();
    }

    /** What is wrong with each broken file or unreadable folder, by absolute path. */
    public Map<Path, List<String>> errors() {
        return catalog.errors();
    }

    private Listing list() {
        return changes == null ? Listing.of(root, folder -> {}) : changes.list();
    }

    private void follow(FolderWatch opened, Duration rescan) {
        try {
            while (true) {
                opened.await(rescan);
                if (!look(false)) {
                    // The file may be back in a moment: an editor moves it away before it writes the new one.
                    opened.awaitQuiet();
                    look(true);
                }
            }
        } catch (ClosedWatchServiceException expected) {
            // That is how close() ends this thread.
        } catch (InterruptedException e) {
            LOG.warn("Stopped watching {}, since the thread was interrupted", root);
        }
    }

    private synchronized boolean look(boolean mayLoseFiles) {
        if (closed) {
            return true;
        }
        Listing listing = list();
        if (!mayLoseFiles && catalog.wouldLoseAFile(listing)) {
            return false;
        }
        catalog.update(listing);
        return true;
    }

    /** Stops watching. It waits for a call of the listener that is under way, and none follows. */
    @Override
    public void close() {
        Thread running;
        synchronized (this) {
            closed = true;
            running = thread;
            if (changes != null) {
                changes.close();
            }
        }
        // A listener may close the folder, and then holds the lock that the thread needs in order to end.
        if (running != null && !Thread.holdsLock(this)) {
            try {
                running.join();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
