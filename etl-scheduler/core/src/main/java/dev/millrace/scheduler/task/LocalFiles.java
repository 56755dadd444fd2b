package dev.millrace.scheduler.task;

import dev.millrace.data.Annotation;
import dev.millrace.data.Entity;
import dev.millrace.data.ModelException;
import dev.millrace.data.Settings;
import dev.millrace.data.ValueKind;
import dev.millrace.run.Context;
import dev.millrace.run.Pause;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The files for which {@link Sensors#files} waits. Hidden files and Office's {@code ~$} lock files don't count, nor does
 * a folder that is not there yet. Immutable.
 *
 * <pre>{@code
 * LocalFiles.at("inbox").matching("\\.xlsx$").depth(1).minAge(Duration.ofMinutes(1))
 * }</pre>
 */
public final class LocalFiles implements Settings<LocalFiles> {
    static final Annotation<Duration> MIN_AGE =
            Annotation.of("minAge", ValueKind.DURATION, "Only files that last changed at least this long ago");
    static final Annotation<Duration> MAX_AGE =
            Annotation.of("maxAge", ValueKind.DURATION, "Only files that last changed at most this long ago");
    static final Annotation<Duration> STABLE_FOR = Annotation.of(
            "stableFor", ValueKind.DURATION, "Watch the files for this long, and count only those that don't change");
    static final Annotation<String> READY_MARKER =
            Annotation.text("readyMarker", "Only files beside which lies one of the same name with this added");
    static final List<Annotation<?>> ANNOTATIONS =
            List.of(FileWalk.PATH, FileWalk.PATTERN, FileWalk.DEPTH, MIN_AGE, MAX_AGE, STABLE_FOR, READY_MARKER);

    private final Entity settings;

    LocalFiles(Entity settings) {
        this.settings = Required.anyOf(settings, FileWalk.PATH);
    }

    /** The files of a folder, or one file. The path may hold templates, and has no wildcards. */
    public static LocalFiles at(String path) {
        return new LocalFiles(Entity.of("fileSensor").with(FileWalk.PATH, path));
    }

    /** Only those in whose own name a regular expression is found. */
    public LocalFiles matching(String mask) {
        return with(FileWalk.PATTERN, mask);
    }

    /** Also those down to this many folders below. */
    public LocalFiles depth(int folders) {
        return with(FileWalk.DEPTH, folders);
    }

    /** Only those that last changed at least this long ago. */
    public LocalFiles minAge(Duration age) {
        return with(MIN_AGE, age.toString());
    }

    /** Only those that last changed at most this long ago. */
    public LocalFiles maxAge(Duration age) {
        return with(MAX_AGE, age.toString());
    }

    /** Only those that don't change while a look watches them for this long. That look holds its thread. */
    public LocalFiles stableFor(Duration time) {
        return with(STABLE_FOR, time.toString());
    }

    /** Only those with a marker: for {@code .ok}, {@code a.csv} counts once there is {@code a.csv.ok}. */
    public LocalFiles readyMarker(String suffix) {
        return with(READY_MARKER, suffix);
    }

    @Override
    public LocalFiles with(Annotation<?> annotation, Object value) {
        return new LocalFiles(settings.with(annotation, value));
    }

    List<String> find(Context context) throws IOException, InterruptedException {
        Entity expanded = context.expand(settings);
        Instant now = context.clock().instant();
        Instant newest = expanded.find(MIN_AGE).map(now::minus).orElse(Instant.MAX);
        Instant oldest = expanded.find(MAX_AGE).map(now::minus).orElse(Instant.MIN);
        if (oldest.isAfter(newest)) {
            throw new ModelException("minAge is more than maxAge, so no file can count.");
        }
        Optional<String> marker = expanded.find(READY_MARKER);
        FileWalk walk = new FileWalk(expanded);
        List<FileWalk.Found> files = walk.list(FileWalk.pathOf(expanded)).stream()
                .filter(file ->
                        !file.modified().isAfter(newest) && !file.modified().isBefore(oldest))
                .filter(file ->
                        marker.map(suffix -> isMarked(file.path(), suffix)).orElse(true))
                .toList();
        boolean watched = !files.isEmpty() && expanded.has(STABLE_FOR);
        if (watched) {
            Pause.of(context).waitFor(expanded.get(STABLE_FOR));
        }
        List<String> paths = new ArrayList<>();
        for (FileWalk.Found file : files) {
            if (!watched || walk.isUnchanged(file)) {
                paths.add(file.path().toString());
            }
        }
        return paths;
    }

    private static boolean isMarked(Path file, String suffix) {
        return Files.exists(file.resolveSibling(file.getFileName() + suffix));
    }

    @Override
    public String toString() {
        Object pattern = settings.annotations().get(FileWalk.PATTERN.name());
        return "a file at " + settings.get(FileWalk.PATH) + (pattern == null ? "" : " that matches " + pattern);
    }
}
