package dev.millrace.scheduler.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.quality.testkit.TestAttempt;
import dev.millrace.quality.testkit.TestClock;
import dev.millrace.run.Context;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TasksTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    private final TestClock clock = new TestClock();
    private final Context context = Context.create(Map.of()).withClock(clock);

    private TestAttempt endingAt(String end) {
        Instant instant = Instant.parse(end);
        return new TestAttempt(context).withZone(BERLIN).withInterval(instant.minusSeconds(3600), instant);
    }

    @Test
    void anEmptyTaskSucceeds() throws Exception {
        assertThat(Typed.task("empty", Map.of()).execute(new TestAttempt(context)))
                .isEqualTo(Outcome.done());
    }

    @Test
    void codeChoosesABranchOrStopsTheRun() throws Exception {
        TestAttempt attempt = new TestAttempt(context).withValue("count", 3L);

        assertThat(Tasks.branch(given -> List.of("load")).execute(attempt)).isEqualTo(Outcome.follow("load"));
        assertThat(Tasks.shortCircuit(given -> given.valueOf("count").isPresent())
                        .execute(attempt))
                .isEqualTo(Outcome.done());
        assertThat(Tasks.shortCircuit(given -> given.valueOf("other").isPresent())
                        .execute(attempt))
                .isEqualTo(Outcome.shortCircuit());
    }

    @Test
    void theWeekdayIsThatOfTheIntervalsEndInTheDagsZone() throws Exception {
        Task weekend = Typed.task(
                "weekdayBranch", Map.of("days", "sat, Sunday", "then", "full", "otherwise", List.of("some")));

        assertThat(weekend.execute(endingAt("2024-01-12T22:59:00Z"))).isEqualTo(Outcome.follow("some"));
        assertThat(weekend.execute(endingAt("2024-01-12T23:00:00Z"))).isEqualTo(Outcome.follow("full"));
    }

    @Test
    void byTheClockItIsTodays() {
        CalendarBranch monday = Tasks.weekdayBranch(DayOfWeek.MONDAY).then("a");

        assertThat(monday.execute(endingAt("2024-01-12T12:00:00Z"))).isEqualTo(Outcome.follow());
        assertThat(monday.byClock().execute(endingAt("2024-01-12T12:00:00Z"))).isEqualTo(Outcome.follow("a"));
    }

    @ParameterizedTest
    @CsvSource({
        "09:00, 17:00, 07:59, out", "09:00, 17:00, 08:00, in", "09:00, 17:00, 16:00, out",
        "22:00, 06:00, 20:59, out", "22:00, 06:00, 21:00, in", "22:00, 06:00, 23:00, in",
        "22:00, 06:00, 04:59, in", "22:00, 06:00, 05:00, out"
    })
    void aSpanOfTheDayHasItsStartButNotItsEnd(LocalTime from, LocalTime until, String utc, String way) {
        assertThat(Tasks.timeBranch(from, until)
                        .then("in")
                        .otherwise("out")
                        .execute(endingAt("2024-01-12T" + utc + ":00Z")))
                .isEqualTo(Outcome.follow(way));
    }

    @Test
    void aBranchThatCannotDecideIsRefused() {
        TestAttempt attempt = new TestAttempt(context);

        assertThatThrownBy(() -> Typed.task("timeBranch", Map.of("from", "09:00", "then", "a")))
                .hasMessageEndingWith("needs until.");
        assertThatThrownBy(() -> Typed.task("weekdayBranch", Map.of("days", "MON")))
                .hasMessageEndingWith("needs then or otherwise.");
        assertThatThrownBy(() -> Typed.task("weekdayBranch", Map.of("days", "T", "then", "a"))
                        .execute(attempt))
                .hasMessageContaining("\"T\" is not a day");
        assertThatThrownBy(() -> Tasks.timeBranch(LocalTime.NOON, LocalTime.NOON)
                        .then("a")
                        .execute(attempt))
                .hasMessageContaining("both 12:00");
    }

    @Test
    void onlyTheLatestRunGoesOn() throws Exception {
        Task latest = Typed.task("latestOnly", Map.of());

        assertThat(latest.execute(endingAt("2024-01-15T11:30:00Z"))).isEqualTo(Outcome.done());
        assertThat(latest.execute(endingAt("2024-01-15T10:30:00Z"))).isEqualTo(Outcome.follow());
    }

    @Test
    void aFileCallsCodeByItsRegisteredName() throws Exception {
        TestAttempt attempt = new TestAttempt(context.with(Task.class, "count", given -> Outcome.done(7)));

        assertThat(Typed.task("code", Map.of("handler", "count")).execute(attempt))
                .isEqualTo(Outcome.done(7));
        assertThatThrownBy(() -> Tasks.code("cuont").execute(attempt))
                .hasMessageContainingAll("No Task is registered as \"cuont\"", "count");
    }

    @ParameterizedTest
    @CsvSource({
        "2024-01-15T11:00:00Z, 14:30, 2024-01-15T13:30:00Z",
        "2024-01-15T21:00:00Z, 02:00, 2024-01-16T01:00:00Z",
        "2024-03-30T23:00:00Z, 02:30, 2024-03-31T01:30:00Z",
        "2024-10-27T00:45:00Z, 02:30, 2024-10-27T01:30:00Z",
        "2024-01-16T05:00:00Z, 06:00, 2024-01-16T05:00:00Z"
    })
    void aTimeSensorWaitsExactlyUntilThatTimeFirstComes(String end, String at, Instant due) throws Exception {
        Task sensor = Typed.task("timeSensor", Map.of("at", at));

        assertThat(sensor.execute(endingAt(end))).isEqualTo(Outcome.notYet(Duration.between(TestClock.START, due)));
        clock.set(due);
        assertThat(sensor.execute(endingAt(end))).isEqualTo(Outcome.done());
    }

    @Test
    void aDelayCountsFromTheIntervalsEnd() throws Exception {
        Task sensor = Sensors.delay(Duration.ofHours(2));

        assertThat(sensor.execute(endingAt("2024-01-15T11:00:00Z"))).isEqualTo(Outcome.notYet(Duration.ofHours(1)));
        assertThat(sensor.execute(endingAt("2024-01-01T11:00:00Z"))).isEqualTo(Outcome.done());
        assertThatThrownBy(() -> Typed.task("timeSensor", Map.of("at", "06:00", "delay", "PT1H")))
                .hasMessageContaining("both at and delay");
    }
}
