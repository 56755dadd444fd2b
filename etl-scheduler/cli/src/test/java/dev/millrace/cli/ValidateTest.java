package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValidateTest {
    @TempDir
    Path folder;

    @Test
    void aWarningPassesUnlessStrict() throws IOException {
        Path model = new Workplace(folder)
                .model(
                        "in.json",
                        "{'$type': 'CSVFileEntity', 'name': 'a', 'location': '{{ day }}.csv', 'delimter': ';', 'attributes': [{'name': 'x'}]}");
        Call lenient = Call.of("validate", model);

        assertThat(lenient.lines())
                .singleElement()
                .asString()
                .endsWith("\"entities\":1,\"attributes\":1,\"relationships\":0}");
        assertThat(lenient.err()).hasLineCount(2).contains("Did you mean \"delimiter\"?", "\"day\" is not defined");
        assertThat(Call.of("validate", model, "--strict").status()).isEqualTo(2);
    }

    @Test
    void aWrongModelDoesNotHideTheNext() throws IOException {
        Workplace place = new Workplace(folder);
        Call call = Call.of(
                "validate",
                place.file("cut.json", "{"),
                place.model("good.json", "{'$type': 'LocalEntity', 'name': 'a'}"));

        assertThat(call.status()).isEqualTo(2);
        assertThat(call.err()).hasLineCount(1).contains("cut.json line 1");
        assertThat(call.out()).hasLineCount(1).contains("good.json");
    }

    @Test
    void aDagFileIsCheckedAsOne() throws IOException {
        Workplace place = new Workplace(folder);
        String dag = "{\"id\": \"d\", \"tasks\": [{\"id\": \"a\", \"type\": \"empty\"%s}]}";
        Path good = place.file("good.json", dag.formatted(""));
        Call call = Call.of("validate", place.file("bad.json", dag.formatted(", \"retrys\": 1")), good);

        assertThat(call.status()).isEqualTo(2);
        assertThat(call.err()).hasLineCount(1).contains("bad.json line 1, column 52", "Did you mean \"retries\"?");
        assertThat(call.out()).hasLineCount(1).contains("good.json\",\"dag\":\"d\",\"tasks\":1}");
        assertThat(Call.of("validate", good).status()).isZero();
    }
}
