package dev.millrace.scheduler.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.data.ModelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretKeysTest {
    private final String newer = SecretKeys.generate();
    private final String older = SecretKeys.generate();

    @Test
    void keysComeFromTextAFileOrTheEnvironmentNewestFirst(@TempDir Path folder) throws IOException {
        List<String> ids = List.of(
                SecretKeys.of(newer).ids().get(0), SecretKeys.of(older).ids().get(0));
        Path file =
                Files.writeString(folder.resolve("keys"), "\uFEFF# für 2026\r\n" + newer + "\r\n" + older + " # old");

        assertThat(ids).doesNotHaveDuplicates();
        assertThat(List.of(
                        SecretKeys.of(newer + ", " + older + "," + newer),
                        SecretKeys.inFile(file),
                        SecretKeys.fromEnvironment(Map.of("MILLRACE_SECRET_KEYS", newer + "," + older)),
                        SecretKeys.fromEnvironment(Map.of("MILLRACE_SECRET_KEYS_FILE", file.toString()))))
                .allSatisfy(keys -> {
                    assertThat(keys.ids()).isEqualTo(ids);
                    assertThat(keys).hasToString("the keys " + ids.get(0) + ", " + ids.get(1));
                });
        assertThat(SecretKeys.fromEnvironment(Map.of()).ids()).isEmpty();
    }

    @Test
    void bothAlphabetsOfBase64MeanTheSameKey() {
        assertThat(SecretKeys.of("+/".repeat(21) + "A=").ids())
                .isEqualTo(SecretKeys.of("-_".repeat(21) + "A").ids());
    }

    @Test
    void aMistakeIsExplainedWithoutShowingAKey(@TempDir Path folder) {
        String cut = older.substring(1);

        assertThatThrownBy(() -> SecretKeys.fromEnvironment(Map.of("MILLRACE_SECRET_KEYS", newer + "," + cut)))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining("Secret key 2 in MILLRACE_SECRET_KEYS")
                .hasMessageNotContainingAny(newer, cut)
                .hasNoCause();
        assertThatThrownBy(() -> SecretKeys.fromEnvironment(Map.of("MILLRACE_SECRET_KEYS_FILE", newer)))
                .hasMessageContaining("in place of a file")
                .hasMessageNotContaining(newer);
        assertThatThrownBy(() -> SecretKeys.fromEnvironment(
                        Map.of("MILLRACE_SECRET_KEYS", newer, "MILLRACE_SECRET_KEYS_FILE", "keys")))
                .hasMessageContaining("not both");
        assertThatThrownBy(() -> SecretKeys.of(" , ")).hasMessageContaining("millrace keys generate");
        assertThatThrownBy(() -> SecretKeys.inFile(folder.resolve("gone"))).hasMessageContaining("no file");
    }
}
