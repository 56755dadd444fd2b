package dev.millrace.scheduler.task;

import dev.millrace.data.Annotation;
import dev.millrace.data.Entity;
import dev.millrace.data.MillraceException;
import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.data.Settings;
import dev.millrace.data.ValueKind;
import dev.millrace.task.Attempt;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A task that deletes a local folder's files, oldest first, by age or until they fit a size. Immutable.
 *
 * <pre>{@code
 * Tasks.cleanFolder("done").matching("\\.xlsx$").depth(2).olderThan(Duration.ofDays(90)).maxTotalSize(10L << 30)
 * }</pre>
 *
 * <p>It neither follows nor deletes links, and leaves hidden files and folders alone, {@code .millrace-hold} among them.
 * Its value is a map of {@code deleted}, {@code deletedBytes}, {@code kept} and {@code keptBytes}.
 */
public final class FolderCleaning implements Task, Settings<FolderCleaning> {
    static final Annotation<Duration> OLDER_THAN = Annotation.of(
            "olderThan", ValueKind.DURATION, "Delete the files that last changed more than this long ago");
    static final Annotation<Long> MAX_TOTAL_SIZE = Annotation.of(
            "maxTotalSize",
            ValueKind.ANY.as("bytes", FolderCleaning::bytes),
            "Delete the oldest files until the rest have at most this many bytes");
    static final Annotation<Boolean> DELETE_EMPTY_FOLDERS =
            Annotation.flag("deleteEmptyFolders", "Also delete the folders below the path that this leaves empty");
    static final List<Annotation<?>> ANNOTATIONS =
            List.of(FileWalk.PATH, FileWalk.PATTERN, FileWalk.DEPTH, OLDER_THAN, MAX_TOTAL_SIZE, DELETE_EMPTY_FOLDERS);

    private static final String HOLD = ".millrace-hold";

    private final Entity settings;

    FolderCleaning(Entity settings) {
        this.settings = settings;
    }

    static FolderCleaning of(Entity settings) {
        return new FolderCleaning(Required.anyOf(Required.anyOf(settings, FileWalk.PATH), OLDER_THAN, MAX_TOTAL_SIZE));
    }

    private static long bytes(Object plain) {
        if (!plain.toString().matches("\\d{1,18}")) {
            throw new IllegalArgumentException(Names.quote(plain.toString()) + " is not a whole number of bytes");
        }
        return Long.parseLong(plain.toString());
    }

    /** Only the files in whose own name a regular expression is found are counted and deleted. */
    public FolderCleaning matching(String mask) {
        return with(FileWalk.PATTERN, mask);
    }

    /** Also the files down to this many folders below. */
    public FolderCleaning depth(int folders) {
        return with(FileWalk.DEPTH, folders);
    }

    /** Deletes those that last changed more than this long ago. */
    public FolderCleaning olderThan(Duration age) {
        return with(OLDER_THAN, age.toString());
    }

    /** Deletes the oldest until the rest have at most this many bytes. */
    public FolderCleaning maxTotalSize(long bytes) {
        return with(MAX_TOTAL_SIZE, bytes);
    }

    /** Also deletes the folders below that it leaves empty. */
    public FolderCleaning deleteEmptyFolders() {
        return with(DELETE_EMPTY_FOLDERS, true);
    }

    @Override
    public FolderCleaning with(Annotation<?> annotation, Object value) {
        return new FolderCleaning(settings.with(annotation, value));
    }

    @Override
    public Outcome execute(Attempt attempt) throws IOException, InterruptedException {
        Entity expanded = attempt.context().expand(Required.anyOf(settings, OLDER_THAN, MAX_TOTAL_SIZE));
        FileWalk.refuseBlankTemplates(settings.get(FileWalk.PATH), attempt.context());
        Path folder = FileWalk.pathOf(expanded);
        refuseIfUnsafe(folder);
        Instant cutoff = expanded.find(OLDER_THAN)
                .map(attempt.context().clock().instant()::minus)
                .orElse(Instant.MIN);
        long room = expanded.find(MAX_TOTAL_SIZE).orElse(Long.MAX_VALUE);
        boolean foldersToo = expanded.get(DELETE_EMPTY_FOLDERS);
        FileWalk walk = new FileWalk(expanded, LinkOption.NOFOLLOW_LINKS);
        List<FileWalk.Found> files = walk.list(folder).stream()
                .sorted(Comparator.comparing(FileWalk.Found::modified))
                .toList();
        long total = files.stream().mapToLong(FileWalk.Found::size).sum();
        long deleted = 0;
        long freed = 0;
        long stuckBytes = 0;
        List<IOException> failures = new ArrayList<>();
        for (FileWalk.Found file : files) {
            // A file that can't be deleted must not cost newer ones their place.
            if (!file.modified().isBefore(cutoff) && total - freed - stuckBytes <= room) {
                break;
            }
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            try {
                if (!walk.isUnchanged(file)) {
                    stuckBytes += file.size();
                } else if (Files.deleteIfExists(file.path())) {
                    deleted++;
                    freed += file.size();
                    attempt.log("Deleted " + folder.relativize(file.path()));
                    if (foldersToo) {
                        deleteEmptyParents(file.path(), folder);
                    }
                }
            } catch (IOException e) {
                stuckBytes += file.size();
                failures.add(e);
            }
        }
        attempt.log(
                "In " + folder + ", " + deleted + " of " + files.size() + " files were deleted: " + freed + " bytes.");
        if (!failures.isEmpty()) {
            throw new MillraceException(
                    "Cannot delete " + failures.size() + " of the files in " + folder + ". The first: "
                            + failures.get(0),
                    failures.get(0));
        }
        return Outcome.done(new TreeMap<>(Map.of(
                "deleted",
                deleted,
                "deletedBytes",
                freed,
                "kept",
                files.size() - deleted,
                "keptBytes",
                total - freed)));
    }

    private static void refuseIfUnsafe(Path folder) throws IOException {
        if (Files.isSymbolicLink(folder)) {
            throw refusal(folder, "it is a link. Name the folder that it leads to");
        }
        if (!Files.exists(folder)) {
            return;
        }
        Path real = folder.toRealPath();
        if (real.getParent() == null) {
            throw refusal(folder, "it is the root of a file system");
        }
        if (!Files.isDirectory(real)) {
            throw refusal(folder, "it is not a folder");
        }
        for (Path name : real) {
            if (name.toString().equals(HOLD)) {
                throw refusal(folder, "the files in " + HOLD + " may not be loaded yet");
            }
        }
    }

    private static ModelException refusal(Path folder, String why) {
        return new ModelException("Will not clean " + folder + ": " + why + ".");
    }

    private static void deleteEmptyParents(Path file, Path top) throws IOException {
        try {
            for (Path parent = file.getParent(); parent != null && !parent.equals(top); parent = parent.getParent()) {
                Files.deleteIfExists(parent);
            }
        } catch (DirectoryNotEmptyException expected) {
            // The folders above it are not empty either.
        }
    }
}
