package dev.millrace.quality.rules;

import static dev.millrace.extract.jdbc.testing.TestDatabase.Kind.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.data.Entity;
import dev.millrace.extract.jdbc.testing.OnDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase;
import dev.millrace.quality.rules.result.QualityReport;
import dev.millrace.quality.testkit.TestAttempt;
import dev.millrace.run.Context;
import dev.millrace.run.RunListener;
import dev.millrace.run.RunResult;
import dev.millrace.task.Outcome;
import dev.millrace.task.TaskType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

class CheckTaskTest implements RunListener {
    private final List<RunResult> heard = new ArrayList<>();

    @Override
    public void finished(RunResult result) {
        heard.add(result);
    }

    private TestAttempt attemptOn(TestDatabase db) {
        db.execute("create table sales (id int, amount int)", "insert into sales values (1, 5), (1, 7), (2, 9)");
        return new TestAttempt(Context.create(Map.of())
                .withConnection("dwh", db.url())
                .withVariable("ds", "2026-01-02")
                .withListener(this));
    }

    @OnDatabase(SQLITE)
    void aCheckThatOnlyWarnsSucceedsWithItsCounts(TestDatabase db) throws Exception {
        RuleSet rules = RuleSet.named("sales").add(Rules.atLeast("amount", 6).warn(), Rules.atLeast("id", 1));

        assertThat(TableCheck.on("dwh", "sales").against(rules).execute(attemptOn(db)))
                .isEqualTo(Outcome.done(
                        Map.of("rows", 3L, "violations", 1L, "passed", 1L, "tolerated", 0L, "warned", 1L)));
        assertThat(heard)
                .singleElement()
                .satisfies(result -> assertThat(result.warnings()).hasSize(1));
    }

    @OnDatabase(SQLITE)
    void aBrokenRuleFailsForGoodAndListenersGetOneTrueReport(TestDatabase db, @TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("in.json"), """
                {"entities": [{"$type": "SQLEntity", "name": "sales", "annotations": {"query": "select * from sales"}}]}""");
        Files.writeString(folder.resolve("r.json"), """
                {"producer": "in.json", "rules": [{"rule": "unique", "attributes": ["id"]}]}""");
        TestAttempt attempt = attemptOn(db);

        Outcome outcome = attempt.context()
                .handler(TaskType.class, "check")
                .factory()
                .apply(Entity.of("check")
                        .withFolder(folder)
                        .withAnnotations(Map.of("rules", "r.json", "report", "{{ ds }}.txt")))
                .execute(attempt);

        assertThat(outcome)
                .isInstanceOfSatisfying(
                        Outcome.Failed.class,
                        failed -> assertThat(failed.reason()).contains("\"r\" failed on", "unique"));
        assertThat(heard)
                .singleElement()
                .satisfies(result -> assertThat(result.reports(QualityReport.class))
                        .extracting(QualityReport::passed)
                        .containsExactly(false));
        assertThat(attempt.lines()).anyMatch(line -> line.contains("unique"));
        assertThat(folder.resolve("2026-01-02.txt")).content().contains("unique");
    }
}
