package dev.millrace.examples.recipes;

import static dev.millrace.quality.testkit.TestKit.assertThat;
import static dev.millrace.quality.testkit.TestKit.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.quality.testkit.MillraceExtension;
import dev.millrace.quality.testkit.ScratchDatabase;
import dev.millrace.run.Context;
import dev.millrace.scheduler.ManualScheduler;
import dev.millrace.scheduler.Scheduler;
import dev.millrace.scheduler.store.RunQuery;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.scheduler.store.history.TaskRecord;
import dev.millrace.scheduler.store.history.TaskState;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(MillraceExtension.class)
class WeekdaySalesTest {
    @Test
    void aMonthLoadsEachDayThatHasAFile(Context context, ScratchDatabase database, @TempDir Path inbox)
            throws Exception {
        for (int day = 1; day <= 31; day++) {
            if (day != 17) {
                Files.writeString(inbox.resolve(LocalDate.of(2026, 3, day) + ".csv"), "id,amount\n" + day + ",9.50\n");
            }
        }

        try (ManualScheduler scheduler = Scheduler.inMemory()
                .context(context)
                .add(WeekdaySales.dag(inbox))
                .manual(Instant.parse("2026-03-02T12:00:00Z"))) {
            scheduler.advanceTo(Instant.parse("2026-04-01T12:00:00Z"));

            List<RunRecord> runs = scheduler.log().runs(RunQuery.all());
            assertThat(runs).hasSize(22).allMatch(run -> run.state() == RunState.SUCCESS);
            assertThat(runs.get(0).intervalStart()).as("six in summer time").isEqualTo("2026-03-31T04:00:00Z");
            RunRecord missed =
                    scheduler.log().run("sales", "scheduled__20260317T050000Z").orElseThrow();
            assertThat(missed.endedAt()).contains(Instant.parse("2026-03-18T07:00:00Z"));
            assertThat(scheduler.log().tasks(missed.id()))
                    .extracting(TaskRecord::state)
                    .containsOnly(TaskState.SKIPPED);
        }
        assertThat(database.query("select count(*) as days from sales")).hasRowsInAnyOrder(rows("days:int64\n21"));
    }
}
