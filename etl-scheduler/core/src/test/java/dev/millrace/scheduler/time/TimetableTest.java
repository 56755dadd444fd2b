package dev.millrace.scheduler.time;

import static dev.millrace.scheduler.time.Series.at;
import static dev.millrace.scheduler.time.Series.span;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.data.ModelException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class TimetableTest {
    private static final List<Interval> PERIODS = List.of(
            span("2026-01-01", "2026-01-29"),
            span("2026-02-05", "2026-03-05"),
            span("2026-03-10", "2026-03-10"),
            span("2026-03-11", "2026-03-11"));
    private static final Schedule FISCAL = Schedule.of((from, zone) ->
            PERIODS.stream().filter(period -> !period.start().isBefore(from)).findFirst());

    @Test
    void aWorkingDaysIntervalCoversTheHolidaysAfterIt() {
        Set<LocalDate> holidays = Set.of(LocalDate.of(2026, 4, 3), LocalDate.of(2026, 4, 6));
        Timetable workingDays = Timetable.onDays(
                LocalTime.of(6, 0), day -> day.getDayOfWeek().getValue() <= 5 && !holidays.contains(day));
        Schedule schedule = Schedule.of(workingDays).in(ZoneId.of("Europe/Berlin"));

        assertThat(Series.first(2, schedule.startingAt(at("2026-04-01"))))
                .containsExactly(
                        span("2026-04-01T04:00", "2026-04-02T04:00"), span("2026-04-02T04:00", "2026-04-07T04:00"));
    }

    @Test
    void aTimetableMayHaveGapsMomentsAndAnEnd() {
        assertThat(Series.first(9, FISCAL.startingAt(at("2020-01-01")))).isEqualTo(PERIODS);
        assertThat(FISCAL.between(at("2020-01-01"), at("2030-01-01"))).containsExactlyElementsOf(PERIODS);
        assertThat(FISCAL.manualAt(at("2026-03-04"))).isEqualTo(PERIODS.get(0));
        assertThat(FISCAL.manualAt(at("2040-01-01"))).isEqualTo(PERIODS.get(3));
        assertThat(FISCAL.manualAt(at("2026-01-02"))).isEqualTo(Interval.at(at("2026-01-02")));
        assertThat(FISCAL.firstSeenAt(at("2026-01-02")).next(Optional.empty(), at("2026-01-02"), false))
                .contains(PERIODS.get(0));
    }

    @Test
    void theWorkDoesNotGrowWithTheTimeSinceTheStart() {
        Schedule minutely = Schedule.parse("* * * * *");
        AtomicInteger asked = new AtomicInteger();
        Schedule counted = Schedule.of((from, zone) -> {
            asked.incrementAndGet();
            return minutely.between(from, at("9999-01-01")).findFirst();
        });

        assertThat(counted.startingAt(at("1900-01-01")).next(Optional.empty(), at("2026-06-12T10:20"), false))
                .contains(span("2026-06-12T10:19", "2026-06-12T10:20"));
        assertThat(asked).hasValueLessThan(10);
    }

    @Test
    void aTimetableThatGoesBackIsRefused() {
        Schedule stuck = Schedule.of((from, zone) -> Optional.of(PERIODS.get(0)));

        assertThatThrownBy(() -> Series.first(2, stuck.startingAt(at("2026-01-01"))))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining("starts at or after 2026-01-29T00:00:00Z, but gave 2026-01-01");
        assertThatThrownBy(() -> stuck.manualAt(at("2026-06-01"))).isInstanceOf(ModelException.class);
    }
}
