package dev.millrace.scheduler.time;

import static dev.millrace.scheduler.time.Series.at;
import static dev.millrace.scheduler.time.Series.span;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.data.ModelException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    private static final Instant NOW = at("2026-06-12T10:20");
    private static final Optional<Interval> NONE = Optional.empty();
    private static final Schedule DAILY = Schedule.parse("@daily");

    @Test
    void aChangedScheduleGoesOnWhereTheLastRunEnded() {
        var last = Optional.of(span("2026-06-12T08:00", "2026-06-12T09:00"));
        Schedule started = DAILY.startingAt(at("2026-06-12T03:00"));

        for (boolean catchup : List.of(true, false)) {
            assertThat(DAILY.next(last, NOW, catchup)).contains(span("2026-06-12T09:00", "2026-06-13"));
            assertThat(started.next(last, NOW, catchup)).contains(span("2026-06-12T09:00", "2026-06-13"));
            assertThat(Schedule.parse("PT7H").next(last, NOW, catchup))
                    .contains(span("2026-06-12T09:00", "2026-06-12T16:00"));
        }
    }

    @Test
    void aStartThatWasMovedPastTheLastRunCounts() {
        assertThat(DAILY.startingAt(at("2026-07-01")).next(Optional.of(span("2026-06-10", "2026-06-11")), NOW, true))
                .contains(span("2026-07-01", "2026-07-02"));
    }

    @Test
    void withoutCatchUpMissedIntervalsAreSkippedAndTheLatestIsNotRepeated() {
        Optional<Interval> latest = DAILY.next(Optional.of(span("2026-01-01", "2026-01-02")), NOW, false);

        assertThat(latest).contains(span("2026-06-11", "2026-06-12"));
        assertThat(DAILY.next(latest, NOW, false)).contains(span("2026-06-12", "2026-06-13"));
    }

    @Test
    void aFixedIntervalThatIsOnTimeKeepsItsAnchor() {
        var last = Optional.of(span("2026-06-12T08:15", "2026-06-12T09:15"));

        assertThat(Schedule.parse("PT1H").next(last, NOW, false))
                .contains(span("2026-06-12T09:15", "2026-06-12T10:15"));
    }

    @Test
    void withNoStartTheFirstIntervalIsTheOneUnderWayWhenItWasFirstSeen() {
        Instant later = at("2027-01-01");

        assertThat(DAILY.firstSeenAt(NOW).next(NONE, later, true)).contains(span("2026-06-12", "2026-06-13"));
        assertThat(DAILY.firstSeenAt(at("2026-06-12")).next(NONE, NOW, false))
                .contains(span("2026-06-12", "2026-06-13"));
        assertThat(Schedule.parse("PT1H").firstSeenAt(NOW).next(NONE, later, true))
                .contains(span("2026-06-12T10:00", "2026-06-12T11:00"));
        assertThat(Schedule.once().firstSeenAt(NOW).next(NONE, later, false)).contains(Interval.at(NOW));
        assertThat(DAILY.startingAt(later).firstSeenAt(NOW)).isEqualTo(DAILY.startingAt(later));
    }

    @Test
    void onceRunsOnceEvenIfItsStartMovesAndManualNever() {
        Schedule once = Schedule.once().startingAt(NOW);

        assertThat(once.next(Optional.of(Interval.at(at("2026-01-01"))), NOW, true))
                .isEmpty();
        assertThat(once.next(Optional.of(span("2026-06-11", "2026-06-12")), NOW, true))
                .contains(Interval.at(NOW));
        assertThat(once.next(Optional.of(span("2026-06-12", "2026-06-13")), NOW, true))
                .isEmpty();
        assertThat(Schedule.manual().startingAt(NOW).next(NONE, NOW, true)).isEmpty();
        assertThat(Schedule.manual().firstSeenAt(NOW).next(NONE, NOW, false)).isEmpty();
        assertThat(Schedule.manual().between(Instant.EPOCH, NOW)).isEmpty();
    }

    @Test
    void aTriggeredRunCoversTheLatestCompleteInterval() {
        assertThat(DAILY.manualAt(NOW)).isEqualTo(span("2026-06-11", "2026-06-12"));
        assertThat(DAILY.manualAt(at("2026-06-12"))).isEqualTo(span("2026-06-11", "2026-06-12"));
        assertThat(Schedule.parse("0 0 * 2 MON#5").manualAt(at("2112-01-01")))
                .isEqualTo(span("2044-02-29", "2072-02-29"));
        assertThat(Schedule.parse("PT1H").manualAt(NOW)).isEqualTo(span("2026-06-12T09:20", "2026-06-12T10:20"));
        assertThat(Schedule.manual().manualAt(NOW.plusNanos(999))).isEqualTo(Interval.at(NOW));
        assertThat(Schedule.once().manualAt(NOW)).isEqualTo(Interval.at(NOW));
    }

    @Test
    void aBackfillIncludesBothBoundsAndMayReachBeforeTheFirstSight() {
        assertThat(DAILY.firstSeenAt(NOW).between(at("2026-01-01"), at("2026-01-02")))
                .containsExactly(span("2026-01-01", "2026-01-02"), span("2026-01-02", "2026-01-03"));
        assertThat(Schedule.parse("P2D").startingAt(at("2026-01-01T06:00")).between(at("2026-01-02"), at("2026-01-05")))
                .containsExactly(span("2026-01-03T06:00", "2026-01-05T06:00"));
    }

    @Test
    void theTextReadsBackAsAnEqualSchedule() {
        for (Schedule each : List.of(DAILY, Schedule.once(), Schedule.manual(), Schedule.every(Duration.ofDays(1)))) {
            assertThat(Schedule.parse(each.text())).isEqualTo(each).hasSameHashCodeAs(each);
        }
        String custom = Schedule.of((from, zone) -> NONE).text();
        assertThatThrownBy(() -> Schedule.parse(custom)).isInstanceOf(ModelException.class);
    }

    @Test
    void anEndBeforeTheStartIsRefused() {
        assertThatThrownBy(() -> DAILY.startingAt(NOW).endingAt(at("2026-01-01")))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining("before it starts");
    }
}
