package dev.millrace.scheduler.file;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The JSON files under a folder at one moment, in order of path.
 *
 * @param unreadable the folders and files that could not be looked at
 */
record Listing(Map<Path, Stamp> files, Map<Path, IOException> unreadable) {
    /** Any other subfolder may be an inbox, where a stranger's file must not become a DAG that runs commands. */
    private static final String FOLDER_SUFFIX = ".dags";

    /** What changes when a file does, but for a rewrite within one tick of the file system's clock. */
    record Stamp(long size, FileTime modified, @Nullable Object key) {}

    /** Each folder is handed over before it is listed, so that a watch on it misses nothing. */
    static Listing of(Path root, Consumer<Path> eachFolder) {
        Listing listing = new Listing(new TreeMap<>(), new TreeMap<>());
        try {
            Files.walkFileTree(
                    root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new Walk(root, listing, eachFolder));
        } catch (IOException e) {
            listing.unreadable.put(root, e);
        }
        return listing;
    }

    static boolean isJson(Path file) {
        return !isHidden(file) && file.toString().toLowerCase(Locale.ROOT).endsWith(".json");
    }

    private static boolean holdsDags(Path folder) {
        return !isHidden(folder) && folder.toString().endsWith(FOLDER_SUFFIX);
    }

    /** Editors keep their locks and swap files under such names, and Kubernetes the old versions of a volume. */
    private static boolean isHidden(Path path) {
        return String.valueOf(path.getFileName()).startsWith(".");
    }

    /** Whether a file is known to be gone, as against lying where nobody could look. */
    boolean lacks(Path file) {
        return !files.containsKey(file) && unreadable.keySet().stream().noneMatch(file::startsWith);
    }

    private static final class Walk extends SimpleFileVisitor<Path> {
        private final Path root;
        private final Listing listing;
        private final Consumer<Path> eachFolder;

        Walk(Path root, Listing listing, Consumer<Path> eachFolder) {
            this.root = root;
            this.listing = listing;
            this.eachFolder = eachFolder;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            if (!folder.equals(root) && !holdsDags(folder)) {
                return FileVisitResult.SKIP_SUBTREE;
            }
            eachFolder.accept(folder);
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (file.equals(root)) {
                listing.unreadable.put(root, new NotDirectoryException(root.toString()));
            } else if (attributes.isRegularFile() && isJson(file)) {
                listing.files.put(
                        file, new Stamp(attributes.size(), attributes.lastModifiedTime(), attributes.fileKey()));
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path path, IOException failure) {
            boolean isHarmless = failure instanceof NoSuchFileException
                    || failure instanceof FileSystemLoopException
                    || !(isJson(path) || holdsDags(path));
            if (path.equals(root) || !isHarmless) {
                listing.unreadable.put(path, failure);
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure) {
            return failure == null ? FileVisitResult.CONTINUE : visitFileFailed(folder, failure);
        }
    }
}
