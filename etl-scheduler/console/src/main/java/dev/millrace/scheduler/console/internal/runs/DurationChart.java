package dev.millrace.scheduler.console.internal.runs;

import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.TaskDuration;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** A bar for each run, oldest first. Measures are in percent of the chart. */
record DurationChart(List<Bar> bars, String longest, String from, String to) {
    private static final int FEWEST_PLACES = 25;

    record Bar(long run, String state, String label, Span across, Span down) {}

    private record Point(long run, String state, Instant at, Duration took) {}

    static DurationChart ofRuns(List<RunRecord> runs, Display show) {
        return of(
                runs.stream()
                        .filter(run ->
                                run.startedAt().isPresent() && run.endedAt().isPresent())
                        .map(run -> new Point(
                                run.id(),
                                run.state().toString(),
                                run.intervalStart(),
                                Duration.between(
                                        run.startedAt().orElseThrow(),
                                        run.endedAt().orElseThrow())))
                        .toList(),
                show);
    }

    static DurationChart ofTask(List<TaskDuration> durations, Display show) {
        return of(
                durations.stream()
                        .sorted(Comparator.comparingLong(TaskDuration::run))
                        .map(each ->
                                new Point(each.run(), each.state().toString(), each.intervalStart(), each.duration()))
                        .toList(),
                show);
    }

    private static DurationChart of(List<Point> points, Display show) {
        if (points.isEmpty()) {
            return new DurationChart(List.of(), "", "", "");
        }
        Duration longest = Collections.max(points.stream().map(Point::took).toList());
        double places = Math.max(FEWEST_PLACES, points.size());
        List<Bar> bars = new ArrayList<>();
        for (Point point : points) {
            double height = point.took().toMillis() / Math.max(1.0, (double) longest.toMillis());
            bars.add(new Bar(
                    point.run(),
                    point.state(),
                    show.time(point.at()) + ": " + point.state() + " in " + Display.duration(point.took()),
                    Span.of((bars.size() + 0.15) / places, 0.7 / places),
                    Span.of(1 - height, height)));
        }
        return new DurationChart(
                bars,
                Display.duration(longest),
                show.time(points.get(0).at()),
                show.time(points.get(points.size() - 1).at()));
    }
}
