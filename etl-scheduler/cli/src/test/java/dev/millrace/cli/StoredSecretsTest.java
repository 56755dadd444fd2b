package dev.millrace.cli;

import static dev.millrace.extract.jdbc.testing.TestDatabase.Kind.POSTGRES;
import static dev.millrace.extract.jdbc.testing.TestDatabase.Kind.SQLITE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.extract.jdbc.testing.OnDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase;
import dev.millrace.scheduler.store.SecretKeys;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredSecretsTest {
    private static final String KEYS = "MILLRACE_SECRET_KEYS";
    private static final String LOG = "MILLRACE_LOG";

    private final Map<String, String> environment = new HashMap<>();
    private final String key = Call.of("keys", "generate").lines().get(0);

    @TempDir
    Path folder;

    @BeforeEach
    void nameALogAndAKey() {
        environment.put(LOG, "jdbc:sqlite:" + folder.resolve("log.db"));
        environment.put(KEYS, key);
    }

    @OnDatabase({POSTGRES, SQLITE})
    void aRunUsesTheStoredConnectionsAndVariables(TestDatabase database) throws Exception {
        environment.put(LOG, database.url());
        Workplace place = new Workplace(folder);
        place.file("may.csv", "id\n1\n2\n");
        String item = "'name': 'item', 'attributes': [{'name': 'id', 'dataType': 'integer'}]";
        Path in = place.model("in.json", "{'$type': 'CSVFileEntity', 'location': '{{ month }}.csv', " + item + "}");
        Path out = place.model("out.json", "{'$type': 'LocalEntity', " + item + "}");
        assertThat(piping(place.database() + "\n", "connections", "set", "dwh", "-")
                        .lines())
                .containsExactly("Saved the connection \"dwh\".");
        call("variables", "set", "month", "may", "--plain").lines();

        call("ddl", "--consumer", out, "--apply").lines();
        call("run", "--producer", in, "--consumer", out).lines();

        assertThat(Workplace.query(place.database(), "select id from item")).containsExactly("1", "2");
        assertThat(call("connections", "test", "dwh").lines())
                .containsExactly("Connected to " + place.database() + ".");
        environment.remove(KEYS);
        Call keyless = call("run", "--producer", in, "--consumer", out);
        assertThat(keyless.status()).isOne();
        assertThat(keyless.err()).contains("needs " + SecretKeys.of(key));
    }

    @Test
    void listsShowNoSecretAndNeedNoKey() {
        call("connections", "set", "dwh", "postgres://ann:hunter2@db/dwh", "--description", "Sales")
                .lines();
        call("variables", "set", "token", "hunter3").lines();
        environment.remove(KEYS);
        String id = SecretKeys.of(key).ids().get(0);

        assertThat(call("connections", "list", "--format=csv").lines().get(1))
                .matches("dwh,postgres,postgres://db/dwh,Sales," + id + ",[-0-9T:]+Z");
        assertThat(call("variables", "list", "--format=csv").lines().get(1)).matches("token,," + id + ",[-0-9T:]+Z");
        call("connections", "delete", "dwh").lines();
        assertThat(call("connections", "list").lines()).isEmpty();
    }

    @Test
    void standardInputLosesOnlyItsLastLineBreakAndMayNotBeEmpty() {
        piping(" zwölf\nlines \r\n", "variables", "set", "token", "-").lines();

        assertThat(piping("", "variables", "set", "token", "-").status()).isEqualTo(2);
        assertThat(call("variables", "get", "token").out()).isEqualTo(" zwölf\nlines \n");
        assertThat(call("variables", "get", "tokn").err()).contains("no variable \"tokn\"", "\"token\"");
        call("variables", "delete", "token").lines();
        assertThat(call("variables", "delete", "token").status()).isEqualTo(2);
    }

    @Test
    void afterARotationTheOldKeyCanGo() {
        call("variables", "set", "token", "abc").lines();
        String newer = Call.of("keys", "generate").lines().get(0);
        environment.put(KEYS, newer + "," + key);

        assertThat(call("keys", "rotate").out()).startsWith("Moved 1 secret to " + SecretKeys.of(newer));
        environment.put(KEYS, newer);
        assertThat(call("variables", "get", "token").lines()).containsExactly("abc");
    }

    @Test
    void aWrongCallShowsNoSecret() {
        List<Call> calls = List.of(
                call("variables", "set", "token", "my", "hunter2"),
                call("variables", "set", "token", "--hunter2"),
                call("variables", "set", "token=hunter2"),
                call("connections", "set", "dwh", "hunter2", "--verbose"),
                call("connections", "set", "postgres://ann:hunter2@db", "dwh", "--verbose"),
                Call.of("variables", "set", "token", "hunter2", "--log", environment.get(LOG)));

        assertThat(calls).allSatisfy(call -> {
            assertThat(call.status()).isEqualTo(2);
            assertThat(call.err()).startsWith("error: ").doesNotContain("hunter");
        });
    }

    @Test
    void aCommandThatOnlyReadsCreatesNoLog() {
        Path file = folder.resolve("no log.db");
        for (String url : List.of("jdbc:sqlite:" + file, "jdbc:sqlite:" + file.toUri(), "sqlite:///" + file)) {
            assertThat(call("connections", "list", "--log", url).err()).contains("no run log at " + file);
        }
        assertThat(call("connections", "test", "dwh").status()).isOne();
        assertThat(Call.of("variables", "list").lines()).isEmpty();
        assertThat(Call.of("variables", "get", "month").status()).isEqualTo(2);
        assertThat(Call.of("keys", "rotate").err()).contains("no run log here");

        assertThat(folder).isEmptyDirectory();
        assertThat(LogOption.DEFAULT_FILE).doesNotExist();
    }

    private Call call(Object... args) {
        return piping("", args);
    }

    private Call piping(String input, Object... args) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        var in = new ByteArrayInputStream(input.getBytes(UTF_8));
        int status = Millrace.run(new Shell(environment, in, out, err, Set.of()), Call.texts(args));
        return new Call(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
