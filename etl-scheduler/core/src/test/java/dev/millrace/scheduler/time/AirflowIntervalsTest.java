package dev.millrace.scheduler.time;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The table holds the first six data intervals of each schedule, as measured on Apache Airflow 2.10.0. */
class AirflowIntervalsTest {
    @TestFactory
    List<DynamicTest> everyIntervalIsAirflows() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        ObjectMapper json = new ObjectMapper();
        try (InputStream in =
                Objects.requireNonNull(getClass().getResourceAsStream("airflow-2.10.0-intervals.jsonl"))) {
            for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
                JsonNode row = json.readTree(line);
                tests.add(dynamicTest(row.get("name").asText(), () -> check(row)));
            }
        }
        assertThat(tests).hasSize(94);
        return tests;
    }

    private static void check(JsonNode row) {
        Schedule schedule = Schedule.parse(row.get("schedule").asText())
                .in(ZoneId.of(row.get("zone").asText()))
                .startingAt(instant(row, "start"));
        if (row.hasNonNull("end")) {
            schedule = schedule.endingAt(instant(row, "end"));
        }
        List<Interval> expected = new ArrayList<>();
        row.get("runs").forEach(run -> expected.add(new Interval(instant(run, "start"), instant(run, "end"))));

        if (row.path("catchup").asBoolean(true)) {
            assertThat(Series.first(6, schedule)).isEqualTo(expected);
            assertThat(schedule.between(Instant.EPOCH, Instant.MAX).limit(6)).containsExactlyElementsOf(expected);
        } else {
            assertThat(schedule.next(Optional.empty(), instant(row, "now"), false))
                    .contains(expected.get(0));
        }
    }

    private static Instant instant(JsonNode object, String name) {
        return Instant.parse(object.get(name).asText());
    }
}
