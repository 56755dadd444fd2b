package dev.millrace.quality.rules.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.data.ModelException;
import dev.millrace.data.Origin;
import dev.millrace.data.Tolerance;
import dev.millrace.quality.rules.result.QualityReport;
import dev.millrace.quality.rules.result.Recorder;
import dev.millrace.quality.rules.result.Severity;
import dev.millrace.quality.rules.result.Verdict;
import dev.millrace.quality.rules.result.Violation;
import dev.millrace.run.Context;
import dev.millrace.spi.Run;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportFormatTest {
    private static final String AWKWARD = "<script>\"&' ]]> {} \0\u001B\uD800\uFFFF\n😀";
    private static final String SHOWN = "<script>\"&' ]]> {} \\u0000\\u001B\\uD800\\uFFFF\n😀";
    private static final QualityReport REPORT = new QualityReport(
            AWKWARD,
            "run-1",
            Instant.EPOCH,
            Duration.ofMillis(1500),
            Map.of(AWKWARD, AWKWARD),
            List.of(
                    verdict("fine", Severity.FAIL, 0),
                    verdict("doubtful", Severity.WARN, 1),
                    verdict("broken", Severity.REJECT, 3)));

    private static Verdict verdict(String rule, Severity severity, int violations) {
        Violation example = new Violation(rule, "sales", AWKWARD, Origin.ofLine("a.csv", 2), "name", AWKWARD, AWKWARD);
        return new Verdict(
                rule,
                "sales",
                AWKWARD,
                severity,
                Tolerance.NONE,
                1200,
                violations,
                violations == 0,
                null,
                violations == 0 ? List.of() : List.of(example));
    }

    private static org.w3c.dom.Document parse(String markup) throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(markup.getBytes(StandardCharsets.UTF_8)));
    }

    @Test
    void jsonHasAVersionAndKeepsValuesAsTheyAre() throws Exception {
        JsonNode json = new ObjectMapper().readTree(ReportFormat.JSON.write(REPORT));

        assertThat(json.get("formatVersion").asInt()).isEqualTo(1);
        assertThat(json.findValuesAsText("status")).containsExactly("failed", "passed", "warned", "failed");
        assertThat(json.at("/rules/2/examples/0/value").asText()).isEqualTo(AWKWARD);
    }

    @Test
    void junitXmlIsLegalWhateverTheValuesHoldAndAWarningIsNoFailure() throws Exception {
        var suite = parse(ReportFormat.JUNIT_XML.write(REPORT)).getDocumentElement();

        assertThat(suite.getAttribute("name")).isEqualTo(SHOWN);
        assertThat(suite.getAttribute("tests")).isEqualTo("3");
        assertThat(suite.getAttribute("failures")).isEqualTo("1");
        assertThat(suite.getElementsByTagName("failure").getLength()).isOne();
        assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
                .contains("a.csv line 2")
                .endsWith("and 2 more");
    }

    @Test
    void thePageEscapesFetchesNothingAndShowsFailuresFirst() throws Exception {
        String page = ReportFormat.HTML.write(REPORT);

        assertThat(page)
                .doesNotContain("<script", "src=", "href=", "url(")
                .containsSubsequence(">broken<", "3 violations in 1,200 rows", ">doubtful<", ">fine<");
        assertThat(parse(page).getElementsByTagName("code").item(0).getTextContent())
                .isEqualTo(SHOWN);
    }

    @Test
    void thePageLeavesOutColumnsThatNoViolationFills() {
        Violation bare = new Violation("sum", "sales", null, null, "amount", null, "too much");
        Verdict sum = new Verdict("sum", "sales", "", Severity.FAIL, Tolerance.NONE, 9, 1, false, null, List.of(bare));

        assertThat(ReportFormat.HTML.write(
                        new QualityReport("s", "1", Instant.EPOCH, Duration.ZERO, Map.of(), List.of(sum))))
                .contains("<td data-title=\"Attribute\">amount</td>", "<td data-title=\"Details\">too much</td>")
                .doesNotContain("Origin", "Key", "Value");
    }

    @Test
    void theTextSaysHowManyViolationsItLeavesOut() {
        assertThat(ReportFormat.TEXT.write(REPORT)).containsOnlyOnce(" more\n").contains("and 2 more");
    }

    @Test
    void aFileTakesItsFormatFromItsNameAndKeepsNoEarlierReport(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("r.XML"), "passed yesterday");

        try (Run run = Run.start("p", Context.create());
                Recorder.Recording recording = ReportFile.at(file).start("sales", run)) {
            assertThat(file).isEmptyFile();
            recording.finish(REPORT);
        }

        assertThat(file).content(StandardCharsets.UTF_8).contains("<testsuite");
        assertThatThrownBy(() -> ReportFile.at(folder.resolve("r.pdf"))).isInstanceOf(ModelException.class);
    }
}
