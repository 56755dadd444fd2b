package dev.millrace.benchmarks;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** The seconds that each trial took in each of its runs. */
final class Times {
    private final Map<Trial, List<Double>> seconds = new HashMap<>();

    /** The trials take turns, so that a slow minute of the machine falls on all alike. */
    static Times of(List<Trial> trials, int runs, Consumer<String> progress) {
        Times times = new Times();
        for (int run = 1; run <= runs; run++) {
            for (Trial trial : trials) {
                double took = once(trial).toNanos() / 1e9;
                times.seconds.computeIfAbsent(trial, first -> new ArrayList<>()).add(took);
                progress.accept(String.format(Locale.ROOT, "%d/%d %s: %.3f s", run, runs, trial.name(), took));
            }
        }
        return times;
    }

    double median(Trial trial) {
        List<Double> sorted = sorted(trial);
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    /** The median, with the least and the most. */
    String describe(Trial trial) {
        List<Double> sorted = sorted(trial);
        String number = median(trial) < 0.1 ? "%.3f" : "%.2f";
        return String.format(
                Locale.ROOT,
                number + " s (" + number + " to " + number + ")",
                median(trial),
                sorted.get(0),
                sorted.get(sorted.size() - 1));
    }

    private List<Double> sorted(Trial trial) {
        return Objects.requireNonNull(seconds.get(trial)).stream().sorted().toList();
    }

    private static Duration once(Trial trial) {
        try {
            return trial.timing().once();
        } catch (Exception e) {
            throw new IllegalStateException(trial.name() + " failed. " + e.getMessage(), e);
        }
    }
}
