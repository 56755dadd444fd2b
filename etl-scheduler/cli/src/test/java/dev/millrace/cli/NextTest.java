package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NextTest {
    @Test
    void intervalsArePrintedInUtcAndTimesWithNoOffsetAreLocal() {
        Call call =
                Call.of("next", "30 2 * * *", "--zone=Europe/Berlin", "--start=2026-03-28", "--end=2026-03-29T03:30");

        assertThat(call.lines())
                .containsExactly(
                        "{\"start\":\"2026-03-28T01:30:00Z\",\"end\":\"2026-03-29T01:30:00Z\"}",
                        "{\"start\":\"2026-03-29T01:30:00Z\",\"end\":\"2026-03-30T00:30:00Z\"}");
    }

    @Test
    void withoutCatchUpItBeginsAtTheLatestCompleteInterval() {
        Call call = Call.of(
                "next",
                "@daily",
                "--start=2020-01-01T00:00:00Z",
                "--no-catchup",
                "--now=2026-06-12T01:00+02:00",
                "--count=2",
                "--format=csv");

        assertThat(call.lines())
                .containsExactly(
                        "start,end",
                        "2026-06-10T00:00:00Z,2026-06-11T00:00:00Z",
                        "2026-06-11T00:00:00Z,2026-06-12T00:00:00Z");
    }

    @Test
    void withoutAStartItPrintsTenFromTheOneUnderWay() {
        assertThat(Call.of("next", "@monthly", "--now=2026-06-12").lines())
                .hasSize(10)
                .startsWith("{\"start\":\"2026-06-01T00:00:00Z\",\"end\":\"2026-07-01T00:00:00Z\"}");
    }

    @ParameterizedTest
    @CsvSource({
        "0 0 30 2 *, --count=1, never fires",
        "@daily, --zone=Europe/Berln, Europe/Berlin",
        "@daily, --start=31.01.2026, --start takes a time like",
        "@daily, --count=-1, negative"
    })
    void aWrongCallIsExplained(String schedule, String option, String message) {
        Call call = Call.of("next", schedule, option);

        assertThat(call.status()).isEqualTo(2);
        assertThat(call.err()).contains(message);
    }
}
