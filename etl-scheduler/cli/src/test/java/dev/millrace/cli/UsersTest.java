package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UsersTest {
    @Test
    void anAccountIsMadeWithAPasswordFromStandardInput(@TempDir Path folder) {
        String log = "--log=jdbc:sqlite:" + folder.resolve("log.db");
        var in = new ByteArrayInputStream("a long enough password\n".getBytes(StandardCharsets.UTF_8));
        var out = new ByteArrayOutputStream();
        assertThat(Millrace.run(
                        new Shell(Map.of(), in, out, out, Set.of()), "users", "create", "ada", "--role=viewer", log))
                .isZero();

        Call.of("users", "block", "ada", log).lines();
        assertThat(Call.of("users", "list", log).lines())
                .containsExactly("{\"name\":\"ada\",\"roles\":\"viewer\",\"blocked\":true,\"local\":true}");
        assertThat(Call.of("users", "password", "ada", "hunter2", log).err())
                .contains("never an argument")
                .doesNotContain("hunter2");
        Call.of("users", "delete", "ada", log).lines();
        assertThat(Call.of("users", "list", log).lines()).isEmpty();
    }
}
