package dev.millrace.scheduler.task;

import dev.millrace.data.Annotation;
import dev.millrace.data.Entity;
import dev.millrace.data.Mask;
import dev.millrace.data.MillraceException;
import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.run.Context;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Lists the files at a local path. Hidden files and folders, and Office's lock files, are passed over. */
final class FileWalk {
    static final Annotation<String> PATH =
            Annotation.text("path", "A local folder; a relative one starts at the file's");
    static final Annotation<Mask> PATTERN = Annotation.mask("pattern", "Only files in whose own name this is found");
    static final Annotation<Integer> DEPTH = Annotation.integer(
                    "depth", 0, "Also look down to this many folders below the path")
            .orElse(0);

    private static final Pattern TEMPLATE = Pattern.compile("\\{\\{.*?}}");

    private final Optional<Mask> pattern;
    private final int depth;
    private final LinkOption[] links;

    record Found(Path path, long size, Instant modified) {}

    /** A link to a folder is never entered. The options say whether a link to a file counts. */
    FileWalk(Entity expanded, LinkOption... links) {
        this.pattern = expanded.find(PATTERN);
        this.depth = expanded.get(DEPTH);
        this.links = links.clone();
    }

    /** The absolute path that the settings name. A blank one is refused, since it would mean the file's own folder. */
    static Path pathOf(Entity expanded) {
        String path = expanded.get(PATH);
        if (path.isBlank()) {
            throw new ModelException("The path of " + Names.quote(expanded.name()) + " is blank.");
        }
        try {
            return expanded.folder().resolve(path).toAbsolutePath().normalize();
        } catch (InvalidPathException e) {
            throw new ModelException(Names.quote(path) + " is not a path on this system: " + e.getReason() + ".", e);
        }
    }

    /** Refuses a path such as {@code {{ base }}/tmp} whose template gives nothing, so that it names another folder. */
    static void refuseBlankTemplates(String path, Context context) {
        for (MatchResult template : TEMPLATE.matcher(path).results().toList()) {
            if (!path.contains("{%") && context.expand(template.group()).isBlank()) {
                throw new ModelException("In the path " + Names.quote(path) + ", " + template.group() + " is blank.");
            }
        }
    }

    /** The file itself, or a folder's files in order of path; none if nothing is there. */
    List<Found> list(Path start) {
        List<Found> found = new ArrayList<>();
        try {
            if (Files.isDirectory(start)) {
                collect(start, 0, found);
            } else {
                take(start, found);
            }
        } catch (IOException | DirectoryIteratorException e) {
            throw new MillraceException("Cannot list " + start + ": " + e, e);
        }
        found.sort(Comparator.comparing(Found::path));
        return found;
    }

    private void collect(Path folder, int level, List<Found> found) throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                String name = String.valueOf(entry.getFileName());
                if (name.startsWith(".") || name.startsWith("~$")) {
                    continue;
                }
                if (!Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    take(entry, found);
                } else if (level < depth) {
                    collect(entry, level + 1, found);
                }
            }
        } catch (NoSuchFileException ignored) {
            // Removed while it was being listed.
        }
    }

    private void take(Path file, List<Found> found) throws IOException {
        if (pattern.map(mask -> mask.isFoundIn(String.valueOf(file.getFileName())))
                .orElse(true)) {
            look(file).ifPresent(found::add);
        }
    }

    /** Whether a file is still as it was listed. */
    boolean isUnchanged(Found file) throws IOException {
        return look(file.path()).filter(file::equals).isPresent();
    }

    private Optional<Found> look(Path file) throws IOException {
        try {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class, links);
            return now.isRegularFile()
                    ? Optional.of(
                            new Found(file, now.size(), now.lastModifiedTime().toInstant()))
                    : Optional.empty();
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }
}
