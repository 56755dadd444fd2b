package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
    @TempDir
    Path folder;

    private Path json(String name, String text) throws IOException {
        return new Workplace(folder).file(name, text.replace('\'', '"'));
    }

    @Test
    void aTableIsCheckedRecordedAndReportedInEachFormat() throws Exception {
        Workplace place = new Workplace(folder);
        Call.of("load", place.file("sales.csv", "id,amount\n1,5\n2,-3\n"), "--into", place.database())
                .lines();
        Path rules = json(
                "sales.rules.json",
                "{'table': 'sales', 'key': 'id', 'record': {}, 'rules': [{'rule': 'range', 'attribute': 'amount', 'min': 0}]}");

        Call call = Call.of(
                "check",
                "--rules",
                rules,
                "--connection",
                "dwh=" + place.database(),
                "--report",
                place.reportFile(),
                "--report",
                folder.resolve("out/r.html"));

        assertThat(call.status()).as(call.err()).isOne();
        assertThat(call.out()).contains("key 2", "sales failed");
        assertThat(place.report().at("/rules/0/violations").asInt()).isOne();
        assertThat(folder.resolve("out/r.html")).content(StandardCharsets.UTF_8).contains("<code>-3</code>");
        assertThat(Workplace.query(place.database(), "select row_key from qc_error"))
                .containsExactly("2");
    }

    @Test
    void suggestedRulesPassUntilTheDataChanges() throws Exception {
        Workplace place = new Workplace(folder);
        place.file("a.csv", "id\n1\n2\n");
        Path model = place.model("in.json", "{'$type': 'CSVFileEntity', 'name': 'a', 'location': 'a.csv'}");
        Path rules = place.file(
                "r.json", Call.of("profile", "--producer", model, "--suggest").out());

        assertThat(Call.of("check", "--rules", rules).lines()).last().asString().startsWith("a passed");
        place.file("a.csv", "id\n1\n1\n");
        assertThat(Call.of("check", "--rules", rules).status()).isOne();
    }

    @Test
    void aRuleThatOnlyWarnsLeavesTheStatusZero() throws Exception {
        Path rules = json("r.json", "[{'rule': 'rowCount', 'min': 5, 'severity': 'warn'}]");

        assertThat(Call.of("check", "--rules", rules, json("a.csv", "id,name\n1,tea\n"))
                        .lines())
                .first()
                .asString()
                .startsWith("warned");
    }

    @Test
    void aBrokenRuleIsPrintedOnceAsWhatItIs() throws Exception {
        Path rules = json(
                "r.json",
                "[{'rule': 'unique', 'attribute': 'id'}, {'rule': 'rowCount', 'min': 5, 'severity': 'warn'}]");

        Call call = Call.of("check", "--rules", rules, json("a.csv", "id,name\n1,tea\n1,rum\n"));

        assertThat(call.status()).isOne();
        assertThat(call.out())
                .containsOnlyOnce("unique(id)")
                .startsWith("failed")
                .contains("\nwarned");
        assertThat(call.err()).isEmpty();
    }

    @Test
    void aWrongCallGivesTwoAndLeavesNoEarlierReport() throws Exception {
        Path rules = json("r.json", "[{'rule': 'uniqe', 'attribute': 'id'}]");
        Path report = json("old.json", "{'status': 'passed'}");

        Call call = Call.of("check", "--rules", rules, "--report", report);

        assertThat(call.status()).isEqualTo(2);
        assertThat(call.err()).contains("r.json, rule 1", "Did you mean \"unique\"?");
        assertThat(report).isEmptyFile();
        assertThat(Call.of("check", "--rules", rules, "--report", rules).status())
                .isEqualTo(2);
        assertThat(rules).isNotEmptyFile();
    }

    @Test
    void profilePrintsARowForEachAttribute() throws Exception {
        assertThat(Call.of("profile", json("a.csv", "id,name\n1,tea\n2,\n"), "--format", "csv")
                        .lines())
                .hasSize(3)
                .endsWith("name,string,2,1,1,true,tea,tea,3,3");
    }
}
