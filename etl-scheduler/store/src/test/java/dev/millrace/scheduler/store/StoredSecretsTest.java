package dev.millrace.scheduler.store;

import static dev.millrace.extract.jdbc.testing.TestDatabase.Kind.POSTGRES;
import static dev.millrace.extract.jdbc.testing.TestDatabase.Kind.SQLITE;
import static dev.millrace.run.SecretSource.Kind.CONNECTION;
import static dev.millrace.run.SecretSource.Kind.VARIABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.data.MillraceException;
import dev.millrace.data.ModelException;
import dev.millrace.extract.jdbc.testing.OnDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase;
import dev.millrace.run.Connection;
import dev.millrace.run.Context;
import dev.millrace.scheduler.store.StoredSecrets.Entry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class StoredSecretsTest {
    private static final String DWH = "postgres://ann:hunter2@db:5432/dwh?sslpassword=hunter3";

    private final String oldText = SecretKeys.generate();
    private final String newText = SecretKeys.generate();
    private final SecretKeys oldKey = SecretKeys.of(oldText);
    private final SecretKeys newKey = SecretKeys.of(newText);
    private final SecretKeys bothKeys = SecretKeys.of(newText + "," + oldText);

    @OnDatabase({POSTGRES, SQLITE})
    void aContextReadsAndSavesThemAndTheDatabaseHoldsNoSecret(TestDatabase database) {
        String awkward = " hunter4\0 ü 😀\n";
        Connection files = Connection.to("sftp", "files").withLogin("ann", "hunter5");
        try (RunLog one = RunLog.at(database.url());
                RunLog other = RunLog.at(database.url())) {
            one.secrets(oldKey).save(CONNECTION, "dwh", DWH);
            one.secrets(oldKey).save(CONNECTION, "hook", "https://hooks.example/services/hunter6");
            one.secrets(oldKey).save(CONNECTION, "jdbc", "jdbc:postgresql://db/dwh?password=hunter7");
            one.secrets(oldKey).saveConnection("files", files);
            context(one, oldKey).saveVariable("dwh", awkward);
            context(one, oldKey).saveVariable("empty", "");

            Context context = context(other, oldKey);
            assertThat(context.connection("dwh")).contains(Connection.of(DWH));
            assertThat(context.connection("files")).contains(files);
            assertThat(context.variable("dwh")).contains(awkward);
            assertThat(context.variable("empty")).contains("");
            assertThat(context.variable("files")).isEmpty();
            assertThat(other.secrets(SecretKeys.none()).list(CONNECTION))
                    .map(entry -> entry.name() + " " + entry.type().orElseThrow() + " "
                            + entry.address().orElseThrow())
                    .containsExactly(
                            "dwh postgres postgres://db:5432/dwh",
                            "files sftp sftp://files",
                            "hook https https://hooks.example",
                            "jdbc jdbc jdbc:postgresql://db/dwh");
            assertThat(database.rows("select * from millrace_secret"))
                    .hasSize(6)
                    .noneMatch(row -> row.contains("hunter"));
        }
    }

    @OnDatabase({POSTGRES, SQLITE})
    void savingAgainKeepsTheDescriptionAndDeletingNeedsNoKey(TestDatabase database) {
        try (RunLog log = RunLog.at(database.url())) {
            StoredSecrets secrets = log.secrets(oldKey);
            secrets.save(VARIABLE, "token", "same");
            List<String> before = database.rows("select envelope from millrace_secret");
            assertThat(secrets.describe(VARIABLE, "token", "For the API")).isTrue();
            assertThat(secrets.describe(CONNECTION, "token", "Absent")).isFalse();
            secrets.save(VARIABLE, "token", "same");

            assertThat(database.rows("select envelope from millrace_secret")).isNotEqualTo(before);
            assertThat(secrets.list(VARIABLE)).map(Entry::description).containsExactly(Optional.of("For the API"));
            assertThat(log.secrets(SecretKeys.none()).delete(VARIABLE, "token")).isTrue();
            assertThat(secrets.delete(VARIABLE, "token")).isFalse();
            assertThat(secrets.find(VARIABLE, "token")).isEmpty();
        }
    }

    @OnDatabase({POSTGRES, SQLITE})
    void aMissingOrWrongKeyIsNamedAndNeverLooksLikeAMissingConnection(TestDatabase database) {
        try (RunLog log = RunLog.at(database.url())) {
            log.secrets(oldKey).save(CONNECTION, "dwh", DWH);

            assertThatThrownBy(() -> context(log, SecretKeys.none()).requireConnection("dwh"))
                    .hasMessageContainingAll("needs " + oldKey, "has no key", "MILLRACE_SECRET_KEYS");
            assertThatThrownBy(() -> context(log, newKey).connection("dwh"))
                    .hasMessageContainingAll("needs " + oldKey, "has " + newKey);
            assertThatThrownBy(() -> log.secrets(newKey).save(VARIABLE, "token", "abc"))
                    .hasMessageContainingAll("under " + oldKey, "has " + newKey);
            assertThat(log.secrets(newKey).list(VARIABLE)).isEmpty();
        }
    }

    @OnDatabase({POSTGRES, SQLITE})
    void withNoKeyOnlyAVariableThatIsCalledPlainIsSaved(TestDatabase database) {
        try (RunLog log = RunLog.at(database.url())) {
            StoredSecrets keyless = log.secrets(SecretKeys.none());
            keyless.savePlainVariable("time", "06:30");

            assertThatThrownBy(() -> keyless.save(CONNECTION, "dwh", DWH))
                    .isInstanceOf(ModelException.class)
                    .hasMessageContaining("millrace keys generate");
            assertThatThrownBy(() -> context(log, SecretKeys.none()).saveVariable("time", "07:00"))
                    .hasMessageContaining("as a plain one");
            assertThat(log.secrets(newKey).rotate()).isZero();
            assertThat(keyless.find(VARIABLE, "time")).contains("06:30");
            assertThat(keyless.list(VARIABLE)).map(Entry::keyId).containsExactly(Optional.empty());
        }
    }

    @OnDatabase({POSTGRES, SQLITE})
    void aNewKeyIsUsedOnlyFromItsRotationOn(TestDatabase database) {
        try (RunLog log = RunLog.at(database.url())) {
            log.secrets(oldKey).savePlainVariable("at", "06:30");
            log.secrets(oldKey).save(CONNECTION, "dwh", DWH);
            log.secrets(bothKeys).save(VARIABLE, "token", "abc");
            assertThat(log.secrets(oldKey).find(VARIABLE, "token")).contains("abc");
            Entry before = log.secrets(oldKey).list(CONNECTION).get(0);

            assertThat(log.secrets(bothKeys).rotate()).isEqualTo(2);

            assertThat(log.secrets(newKey).find(CONNECTION, "dwh")).contains(DWH);
            assertThat(log.secrets(newKey).find(VARIABLE, "token")).contains("abc");
            assertThat(log.secrets(newKey).list(CONNECTION).get(0).changedAt()).isEqualTo(before.changedAt());
            assertThat(log.secrets(newKey).rotate()).isZero();
            assertThatThrownBy(() -> log.secrets(oldKey).save(VARIABLE, "token", "stale"))
                    .hasMessageContaining("under " + newKey);
        }
    }

    @OnDatabase({POSTGRES, SQLITE})
    void aRotationThatCannotReadOneSecretChangesNone(TestDatabase database) {
        try (RunLog log = RunLog.at(database.url())) {
            log.secrets(oldKey).save(VARIABLE, "a", "1");
            log.secrets(oldKey).save(VARIABLE, "b", "2");
            database.execute("update millrace_secret set name = 'c' where name = 'b'");

            assertThatThrownBy(() -> log.secrets(bothKeys).rotate()).hasMessageContainingAll("\"c\"", "renamed");
            assertThat(log.secrets(oldKey).find(VARIABLE, "a")).contains("1");
        }
    }

    @OnDatabase({POSTGRES, SQLITE})
    void savesBesideRotationsAreNeitherLostNorLeftUnderTheOldKey(TestDatabase database) {
        try (RunLog saver = RunLog.at(database.url());
                RunLog rotator = RunLog.at(database.url())) {
            StoredSecrets saving = saver.secrets(bothKeys);
            saving.save(VARIABLE, "first", "0");
            AtomicBoolean done = new AtomicBoolean();
            var saves = CompletableFuture.supplyAsync(() -> {
                int count = 0;
                while (count < 60 && !done.get()) {
                    count++;
                    saving.save(VARIABLE, "new" + count, "value");
                    saving.save(VARIABLE, "counter", String.valueOf(count));
                    assertThat(saving.find(VARIABLE, "counter")).contains(String.valueOf(count));
                }
                return count;
            });
            try {
                for (int round = 0; !saves.isDone() && round < 100; round++) {
                    SecretKeys keys = round % 2 == 0 ? SecretKeys.of(oldText + "," + newText) : bothKeys;
                    rotator.secrets(keys).rotate();
                    assertThat(rotator.secrets(keys).list(VARIABLE))
                            .map(Entry::keyId)
                            .containsOnly(Optional.of(keys.ids().get(0)));
                }
            } finally {
                done.set(true);
            }
            int count = saves.join();

            assertThat(saving.find(VARIABLE, "counter").orElse("0")).isEqualTo(String.valueOf(count));
            assertThat(saving.list(VARIABLE))
                    .filteredOn(entry -> entry.name().startsWith("new"))
                    .hasSize(count);
        }
    }

    @OnDatabase(SQLITE)
    void aRowThatWasChangedOutsideOrIsOfALaterVersionIsRefused(TestDatabase database) {
        try (RunLog log = RunLog.at(database.url())) {
            StoredSecrets secrets = log.secrets(oldKey);
            Map.of(
                            "kind = 'connection'", "damaged",
                            "kind = 'connection', envelope = 'v1:plain:sftp://elsewhere'", "damaged",
                            "envelope = substr(envelope, 1, 20)", "damaged",
                            "envelope = envelope || '!'", "damaged",
                            "envelope = 'v2:anything'", "version 2")
                    .forEach((change, message) -> {
                        secrets.save(VARIABLE, "dwh", DWH);
                        database.execute("update millrace_secret set " + change);

                        assertThatThrownBy(() -> secrets.find(change.startsWith("kind") ? CONNECTION : VARIABLE, "dwh"))
                                .isInstanceOf(MillraceException.class)
                                .hasMessageContaining(message);
                        database.execute("delete from millrace_secret");
                    });
        }
    }

    @OnDatabase(SQLITE)
    void anEnvelopeOfVersionOneThatOpenSslMadeStaysReadable(TestDatabase database) {
        String envelope = "v1:46aa7cf4:ZGVmZ2hpamtsbW5vL2kd2rp2M7btGcIWxN6DRn1XmTYvzgw=";
        try (RunLog log = RunLog.at(database.url())) {
            log.secrets(oldKey).savePlainVariable("token", "");
            database.execute("update millrace_secret set envelope = '" + envelope + "'");

            assertThat(log.secrets(SecretKeys.of("AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8"))
                            .find(VARIABLE, "token"))
                    .contains("grüße");
        }
    }

    @Test
    void whatCouldNotBeReadBackIsRefusedWithoutBeingQuoted() {
        try (RunLog log = RunLog.inMemory()) {
            StoredSecrets secrets = log.secrets(oldKey);
            List<Runnable> mistakes = List.of(
                    () -> secrets.save(CONNECTION, "dwh", "hunter2"),
                    () -> secrets.save(CONNECTION, "dwh", "{\"password\": \"hunter2"),
                    () -> secrets.save(CONNECTION, DWH, "dwh"),
                    () -> secrets.save(VARIABLE, "token=hunter2", "x"),
                    () -> secrets.save(VARIABLE, " ", "hunter2"),
                    () -> secrets.save(VARIABLE, "token", "hunter2\uD800"),
                    () -> secrets.savePlainVariable("token", "hunter2\0"));

            assertThat(mistakes)
                    .allSatisfy(mistake -> assertThatThrownBy(mistake::run)
                            .isInstanceOf(ModelException.class)
                            .hasMessageNotContaining("hunter"));
            assertThat(secrets.list(CONNECTION)).isEmpty();
            assertThat(secrets.list(VARIABLE)).isEmpty();
        }
    }

    private static Context context(RunLog log, SecretKeys keys) {
        return Context.create(Map.of()).withSecretSource("run log", log.secrets(keys));
    }
}
