package dev.millrace.scheduler.time;

import static dev.millrace.scheduler.time.Series.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.data.ModelException;
import java.time.ZoneId;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 * * FRI#2     | UTC                 | 2026-01-01 | 2026-01-09 2026-02-13 2026-03-13
            0 0 * * L5        | UTC                 | 2026-01-01 | 2026-01-30 2026-02-27 2026-03-27
            0 0 * 2 MON#5     | UTC                 | 2026-01-01 | 2044-02-29 2072-02-29 2112-02-29
            0 0 ? * sat-sun   | UTC                 | 2026-01-01 | 2026-01-03 2026-01-04 2026-01-10
            0 0 * * 1/2       | UTC                 | 2026-01-01 | 2026-01-02 2026-01-05 2026-01-07
            0 0 30 2 MON      | UTC                 | 2026-01-01 | 2026-02-02 2026-02-09
            0 0 29 2 *        | UTC                 | 2096-01-01 | 2096-02-29 2104-02-29
            '  0  0\t1 * * '  | UTC                 | 2026-01-01 | 2026-01-01 2026-02-01
            0 12 * * *        | Pacific/Apia        | 2011-12-29 | 2011-12-29T22:00 2011-12-30T22:00 2011-12-31T22:00
            15,35 2 * * *     | Australia/Lord_Howe | 2024-10-05 | 2024-10-05T15:35 2024-10-05T15:45 2024-10-06T15:15
            """)
    void itFiresAtTheseTimes(String cron, ZoneId zone, String start, String firings) {
        var expected = Arrays.stream(firings.split(" ", -1)).map(Series::at).toList();

        assertThat(Series.first(expected.size(), Schedule.parse(cron).in(zone).startingAt(at(start))))
                .map(Interval::start)
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 30 2 *          | never fires
            0 0 31 APR,JUN *    | never fires
            60 * * * *          | "60" is no minute. Use 0 to 59
            0 24 * * *          | "24" is no hour
            0 0 0 * *           | "0" is no day of month
            0 0 1 JANUARY *     | Use 1 to 12, or JAN to DEC
            0 0 * * 8           | "8" is no day of week
            0 0 * * FRI-MON     | Write 5-7,0-1
            0 22-2 * * *        | Write 22-23,0-2
            */0 * * * *         | "0" is no step
            */90 * * * *        | PT90M
            1,,2 * * * *        | "" is no minute
            *-5 * * * *         | "*" is no minute
            0 0 * * MON#6       | #1 to #5
            99999999999 * * * * | is no minute
            0 0 6 * * *         | not 6
            daily               | a preset like @daily
            ''                  | five cron fields
            @fortnightly        | the presets are
            P1M                 | @monthly
            PT0S                | whole number of milliseconds
            -PT5M               | whole number of milliseconds
            PT0.0001S           | whole number of milliseconds
            P99999999999D       | 100 years
            """)
    void aWrongScheduleIsRefusedWithAdvice(String text, String advice) {
        assertThatThrownBy(() -> Schedule.parse(text))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining(advice);
    }
}
