package dev.millrace.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.benchmarks.Programs.Heap;
import dev.millrace.benchmarks.data.DataSet;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarksTest {
    @Test
    void aLoadGetsATimeOnlyIfItsTableIsTheGeneratedOne(@TempDir Path folder) throws Exception {
        Programs programs = new Programs(folder.resolve("no-launcher"), folder);
        DataSet data = new DataSet(folder, 200);
        try (Postgres postgres = Postgres.throwaway()) {
            Trials trials = new Trials(postgres);
            Trial good =
                    trials.load("good", data, url -> programs.job(Heap.SMALL, "xlsx-load", data.workbooks(2), url));
            Trial idle = trials.load("idle", data, url -> Programs.javaVersion());

            assertThat(postgres.describe()).endsWith("with fsync on and synchronous_commit on");
            assertThat(Times.of(List.of(good), 1, news -> {}).median(good)).isPositive();
            assertThatThrownBy(() -> Times.of(List.of(idle), 1, news -> {}))
                    .hasMessageStartingWith("idle failed. Expected 200 rows")
                    .hasMessageContaining("found 0 rows");
        }
    }

    @Test
    void aLineComparesMediansAndShowsAMiss() {
        Trial own = taking("Millrace", 9, 1, 2);
        Trial peer = taking("a peer", 5, 4, 6);
        Times times = Times.of(List.of(own, peer), 3, news -> {});

        assertThat(new Line.Beside("Work", own, peer, Target.asFast(3)).cells(times))
                .containsExactly(
                        "Work",
                        "2.00 s (1.00 to 9.00)",
                        "a peer",
                        "5.00 s (4.00 to 6.00)",
                        "2.50 times as fast",
                        "at least 3",
                        "**missed**");
        assertThat(new Line.Beside("Work", own, peer, Target.asLong(1.5)).cells(times))
                .endsWith("0.40 times as long", "at most 1.5", "met");
    }

    private static Trial taking(String name, long... seconds) {
        Queue<Duration> times = new ArrayDeque<>(
                LongStream.of(seconds).mapToObj(Duration::ofSeconds).toList());
        return new Trial(name, times::remove);
    }
}
