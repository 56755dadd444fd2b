package dev.millrace.scheduler.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each property is tried in every zone that the JDK knows, across one of its clock changes. */
class SchedulePropertiesTest {
    private static final SortedSet<String> ZONES = new TreeSet<>(ZoneId.getAvailableZoneIds());

    private final Random random = new Random(20_260_101);

    @Test
    void cronFiresAtEveryMatchingLocalTimeAndAtNoOther() {
        for (String id : ZONES) {
            ZoneId zone = ZoneId.of(id);
            Instant from = shortlyBeforeAChange(zone);
            Instant to = from.plus(Duration.ofDays(3));
            List<Integer> minutes = random.ints(3, 0, 60).boxed().toList();
            List<Integer> hours = random.nextInt(3) == 0
                    ? IntStream.range(0, 24).boxed().toList()
                    : random.ints(3, -1, 4).mapToObj(hour -> (hour + 24) % 24).toList();
            Schedule schedule =
                    Schedule.parse(list(minutes) + " " + list(hours) + " * * *").in(zone);

            assertThat(schedule.between(from, to).map(Interval::start))
                    .as("%s from %s", schedule, from)
                    .containsExactlyElementsOf(
                            firings(minutes, hours, zone, from).subSet(from, to.plusNanos(1)));
        }
    }

    @Test
    void intervalsAreContiguousAndWithoutCatchUpTheLastCompleteOneRuns() {
        for (String id : ZONES) {
            ZoneId zone = ZoneId.of(id);
            Schedule schedule = Schedule.parse(anyCron()).in(zone).startingAt(shortlyBeforeAChange(zone));
            List<Interval> all = Series.first(30, schedule);

            for (int i = 1; i < all.size(); i++) {
                Interval complete = all.get(i - 1);
                Interval open = all.get(i);
                assertThat(open.start()).as("%s", schedule).isEqualTo(complete.end());
                assertThat(open.end()).as("%s", schedule).isAfter(open.start());
                for (Instant now : List.of(open.start(), open.end().minusMillis(1))) {
                    assertThat(schedule.next(Optional.empty(), now, false))
                            .as("%s at %s", schedule, now)
                            .contains(complete);
                }
            }
        }
    }

    @Test
    void howeverTheScheduleChangesNoRunOverlapsAnotherAndCatchUpLeavesNoGap() {
        for (String id : ZONES) {
            ZoneId zone = ZoneId.of(id);
            Interval last = Interval.at(shortlyBeforeAChange(zone));
            for (int change = 0; change < 5; change++) {
                Schedule schedule = Schedule.parse(pick(anyCron(), "PT" + (1 + random.nextInt(3000)) + "M"))
                        .in(zone);
                Instant now = last.end().plusSeconds(random.nextInt(300_000));
                Interval skipping = schedule.next(Optional.of(last), now, false).orElseThrow();

                assertThat(schedule.next(Optional.of(last), now, true).map(Interval::start))
                        .contains(last.end());
                assertThat(skipping.start()).as("%s after %s", schedule, last).isAfterOrEqualTo(last.end());
                last = skipping;
            }
        }
    }

    @Test
    void chosenDaysMeetClockChangesAsCronDoes() {
        for (String id : ZONES) {
            ZoneId zone = ZoneId.of(id);
            Instant start = shortlyBeforeAChange(zone);
            int hour = (23 + random.nextInt(5)) % 24;
            Schedule days = Schedule.of(Timetable.onDays(LocalTime.of(hour, 30), day -> true));
            Schedule cron = Schedule.parse("30 " + hour + " * * *");

            assertThat(Series.first(4, days.in(zone).startingAt(start)))
                    .as("%s from %s", zone, start)
                    .isEqualTo(Series.first(4, cron.in(zone).startingAt(start)));
        }
    }

    /** The slow and obvious way: each local time is put into the zone by the JDK. */
    private static SortedSet<Instant> firings(List<Integer> minutes, List<Integer> hours, ZoneId zone, Instant from) {
        SortedSet<Instant> firings = new TreeSet<>();
        for (int day = -2; day < 6; day++) {
            for (int hour : hours) {
                for (int minute : minutes) {
                    LocalDateTime local =
                            LocalDate.ofInstant(from, zone).plusDays(day).atTime(hour, minute);
                    ZonedDateTime zoned = local.atZone(zone);
                    firings.add(zoned.withLaterOffsetAtOverlap().toInstant());
                    if (hours.size() == 24) {
                        firings.add(zoned.toInstant());
                    }
                }
            }
        }
        return firings;
    }

    private Instant shortlyBeforeAChange(ZoneId zone) {
        Instant any = Instant.EPOCH.plus(Duration.ofDays(random.nextInt(60 * 365)));
        ZoneOffsetTransition change = zone.getRules().previousTransition(any);
        return (change == null ? any : change.getInstant()).minusSeconds(random.nextInt(100_000));
    }

    private String anyCron() {
        return String.join(
                " ",
                pick("0", "30", "*/20", "15,35", "5/25"),
                pick("*", "0", "2", "1-3", "*/2", "23"),
                pick("*", "*", "*", "L", "1,15", "*/3"),
                pick("*", "*", "*", "MAR,OCT"),
                pick("*", "*", "SUN", "MON-FRI", "L0"));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String list(List<Integer> values) {
        return values.stream().map(String::valueOf).collect(Collectors.joining(","));
    }
}
