package dev.millrace.scheduler;

import static dev.millrace.scheduler.Schedulers.FAIL;
import static dev.millrace.scheduler.Schedulers.LONG;
import static dev.millrace.scheduler.Schedulers.START;
import static dev.millrace.scheduler.Schedulers.manual;
import static dev.millrace.scheduler.Schedulers.states;
import static dev.millrace.scheduler.Schedulers.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.scheduler.dag.Dag;
import dev.millrace.scheduler.dag.TriggerRule;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.task.Tasks;
import dev.millrace.task.Outcome;
import dev.millrace.task.Sensor;
import dev.millrace.task.Task;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the scheduler to answers that were recorded from Apache Airflow 2.10.0, but for its deliberate differences. */
class AirflowAnswersTest {
    @ParameterizedTest
    @ValueSource(strings = {"trigger-rules", "trigger-rules-unfinished"})
    void eachTriggerRuleDecidesAsAirflowDoes(String table) throws IOException {
        List<JsonNode> cases = recorded(table);
        Dag.Builder dag = Dag.named("rules");
        Map<String, String> expected = new LinkedHashMap<>();
        for (JsonNode one : cases) {
            List<String> upstream = texts(one.get("upstream"));
            String rule = one.get("rule").asText();
            String id = rule + "--" + String.join("-", upstream);
            String[] after = IntStream.range(0, upstream.size())
                    .mapToObj(i -> upstream.get(i) + i)
                    .toArray(String[]::new);
            dag = dag.task(id, Tasks.empty(), task -> task.after(after).triggerRule(rule(rule)));
            boolean mayStillFail = rule.equals("all_success") && upstream.equals(List.of("skipped", "running"));
            expected.put(id, mayStillFail ? "wait" : one.get("outcome").asText());
        }
        for (int i = 0; i < 3; i++) {
            dag = dag.task("success" + i, Tasks.empty())
                    .task("failed" + i, FAIL)
                    .task("skipped" + i, attempt -> Outcome.skipped("no"))
                    .task("upstream_failed" + i, Tasks.empty(), task -> task.after("failed0"))
                    .task("running" + i, until(START.plus(LONG)));
        }

        try (ManualScheduler scheduler = manual(dag.build())) {
            RunRecord run = scheduler.dag("rules").trigger();
            scheduler.runDue();

            Map<String, String> states = states(scheduler, run);
            assertThat(expected)
                    .hasSizeGreaterThan(50)
                    .allSatisfy((id, outcome) -> assertThat(
                                    states.getOrDefault(id, "wait").replace("success", "run"))
                            .as(id)
                            .isEqualTo(outcome));
        }
    }

    @ParameterizedTest
    @MethodSource("dags")
    void aWholeDagEndsAsInAirflowButNoFailureIsHidden(JsonNode recorded) {
        Dag.Builder dag = Dag.named("case");
        for (JsonNode node : recorded.get("tasks")) {
            dag = dag.task(
                    node.get("id").asText(),
                    behaving(node.get("does").asText()),
                    task -> task.after(texts(node.get("after")).toArray(String[]::new))
                            .triggerRule(rule(node.get("rule").asText()))
                            .retries(node.get("retries").asInt()));
        }

        try (ManualScheduler scheduler = manual(dag.build())) {
            RunRecord run = scheduler.await(scheduler.dag("case").trigger(), LONG);

            assertThat(scheduler.log().tasks(run.id()))
                    .hasSize(recorded.get("tasks").size())
                    .allSatisfy(task -> {
                        assertThat(task.state())
                                .as(task.task())
                                .hasToString(
                                        recorded.get("states").get(task.task()).asText());
                        assertThat(task.tries())
                                .as(task.task())
                                .isEqualTo(
                                        recorded.get("tries").get(task.task()).asInt());
                    });
            boolean anyFailed = texts(recorded.get("states")).contains("failed");
            assertThat(run.state())
                    .hasToString(anyFailed ? "failed" : recorded.get("run").asText());
        }
    }

    static List<JsonNode> dags() throws IOException {
        return recorded("dags");
    }

    private static Task behaving(String does) {
        Sensor never = Sensor.until("never", attempt -> false).timeout(Duration.ofMinutes(3));
        return switch (does) {
            case "succeed" -> Tasks.empty();
            case "fail" -> FAIL;
            case "fail-once" -> attempt -> attempt.tryNumber() == 1 ? FAIL.execute(attempt) : Outcome.done();
            case "skip" -> attempt -> Outcome.skipped("no");
            case "short-circuit" -> Tasks.shortCircuit(attempt -> false);
            case "sensor-timeout" -> never;
            case "sensor-soft-timeout" -> never.softFail();
            default -> attempt -> Outcome.follow(does.substring("branch:".length()));
        };
    }

    private static TriggerRule rule(String name) {
        return TriggerRule.valueOf(name.toUpperCase(Locale.ROOT));
    }

    private static List<String> texts(JsonNode values) {
        List<String> texts = new ArrayList<>();
        values.forEach(value -> texts.add(value.asText()));
        return texts;
    }

    private static List<JsonNode> recorded(String table) throws IOException {
        try (InputStream in = AirflowAnswersTest.class.getResourceAsStream("airflow-2.10.0-" + table + ".jsonl")) {
            return new ObjectMapper()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(new String(in.readAllBytes(), UTF_8))
                    .readAll();
        }
    }
}
