package dev.millrace.scheduler.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.quality.testkit.TestAttempt;
import dev.millrace.run.Context;
import dev.millrace.task.Attempt;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
@Timeout(120)
class ShellTest {
    @TempDir
    Path folder;

    private final Context context = Context.create(Map.of());
    private final TestAttempt attempt = new TestAttempt(context);

    private Shell script(String text) {
        return Tasks.shell("sh", "-c", text).in(folder);
    }

    @Test
    void anArgumentStaysOneArgumentWhateverItsTemplateGives() throws Exception {
        TestAttempt odd = new TestAttempt(context.withVariable("name", "a b; touch made $HOME *"));

        assertThat(Tasks.shell("printf", "[%s]", "{{ name }}").in(folder).execute(odd))
                .isEqualTo(Outcome.done("[a b; touch made $HOME *]"));
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aRelativeProgramIsFoundAndRunInTheFilesFolder() throws Exception {
        Path script = Files.writeString(folder.resolve("x.sh"), "#!/bin/sh\npwd -P\n");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));

        assertThat(Typed.task("shell", folder, Map.of("command", List.of("./x.sh")))
                        .execute(attempt))
                .isEqualTo(Outcome.done(folder.toRealPath().toString()));
    }

    @Test
    void aCommandMustBeAListThatCanBeStarted() {
        assertThatThrownBy(() -> Typed.task("shell", Map.of("command", "echo hi")))
                .hasMessageContaining("must be a list");
        assertThatThrownBy(Tasks::shell).hasMessageContaining("must be a list");
        assertThatThrownBy(() -> Typed.task("branch", Map.of())).hasMessage("The task \"it\" needs command.");
        assertThatThrownBy(() -> Tasks.shell("./absent.sh").in(folder).execute(attempt))
                .hasMessageStartingWith("Cannot start \"./absent.sh\" in " + folder);
        assertThatThrownBy(() -> Tasks.shell("echo", "a\0b").execute(attempt))
                .hasMessageStartingWith("Word 2 of the command holds a NUL");
    }

    @Test
    void bothStreamsAreLoggedByLineAndTheLastOfOutputIsTheValue() throws Exception {
        assertThat(script("cat; printf 'one\\r\\ntwo\\rcaf\\303\\251'; echo oops >&2")
                        .execute(attempt))
                .isEqualTo(Outcome.done("café"));
        assertThat(attempt.lines())
                .hasSize(5)
                .containsSubsequence("one", "two", "café")
                .contains("oops");
        assertThat(script("true").execute(attempt)).isEqualTo(Outcome.done());
    }

    @Test
    void muchOutputOnBothStreamsArrivesWhole() throws Exception {
        assertThat(script("seq -f %0100g 3000 >&2; seq -f %0100g 3000; echo end")
                        .execute(attempt))
                .isEqualTo(Outcome.done("end"));
        assertThat(attempt.lines().stream().filter(line -> line.matches("\\d{100}")))
                .hasSize(6000);
    }

    @Test
    void theValueIsParsedIfTheTaskAsksForJson() throws Exception {
        assertThat(script("echo start; echo '{\"n\": [1, true]}'").json().execute(attempt))
                .isEqualTo(Outcome.done(Map.of("n", List.of(1L, true))));
        assertThat(script("echo null").json().execute(attempt)).isEqualTo(Outcome.done());
        for (String wrong : List.of("echo done", "true", "echo 1 2")) {
            assertThatThrownBy(() -> script(wrong).json().execute(attempt)).hasMessageContaining("is not JSON");
        }
    }

    @Test
    void aLinePastTheLimitIsCutAndIsNeverAValue() throws Exception {
        TestAttempt narrow = new TestAttempt(context.withLimit(Shell.MAX_OUTPUT_LINE, 5));

        assertThat(script("echo 1234567; echo 12345").execute(narrow)).isEqualTo(Outcome.done("12345"));
        assertThat(narrow.lines().get(1)).startsWith("12345… The line passes the limit maxOutputLine of 5");
        assertThat(script("echo 1234567").execute(narrow)).isEqualTo(Outcome.done());
        assertThatThrownBy(() -> script("echo 1234567").json().execute(narrow)).hasMessageContaining("maxOutputLine");
        assertThatThrownBy(() -> Tasks.branch(script("echo a,b,c,d")).execute(narrow))
                .hasMessageContaining("maxOutputLine");
    }

    @Test
    void aFailureQuotesTheExitCodeAndTheLastErrors() {
        assertThatThrownBy(() -> script("seq 12 >&2; echo fine; exit 3")
                        .skipOnExitCode(99)
                        .execute(attempt))
                .hasMessage("\"sh\" ended with exit code 3. Its last errors:\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12");
    }

    @Test
    void aListedExitCodeSkips() throws Exception {
        Task task = Typed.task(
                "shell", Map.of("command", List.of("sh", "-c", "exit 99"), "skipOnExitCode", List.of(98, 99)));

        assertThat(task.execute(attempt)).isEqualTo(Outcome.skipped("\"sh\" ended with exit code 99."));
    }

    @Test
    void aSecretIsInNoLineFailureOrValue() throws Exception {
        TestAttempt secret = new TestAttempt(context.withVariable("api_token", "s3cr3t-s3cr3t"));

        assertThat(script("echo is $T").env("T", "{{ api_token }}").execute(secret))
                .isEqualTo(Outcome.done());
        assertThatThrownBy(() -> script("echo bad {{ api_token }} >&2; exit 1").execute(secret))
                .hasMessageEndingWith("bad ***");
        assertThat(secret.lines()).contains("is ***").noneMatch(line -> line.contains("s3cr3t"));
    }

    @Test
    void theProgramSeesTheAfVariablesAndItsOwn() throws Exception {
        TestAttempt given = new TestAttempt(context.withVariable("AF_TRY_NUMBER", 2)
                .withVariable("AF_PARAMS", Map.of("a", 1))
                .withVariable("other", "x"));

        assertThat(script("echo \"$AF_TRY_NUMBER $AF_PARAMS $MINE-$other\"")
                        .env("MINE", "{{ other }}")
                        .execute(given))
                .isEqualTo(Outcome.done("2 {\"a\":1} x-"));
    }

    /** Only a process of its own can be given an environment. */
    static final class Inheriting {
        public static void main(String[] arguments) throws Exception {
            Tasks.shell("sh", "-c", "env > seen").execute(new TestAttempt(Context.create()));
        }
    }

    @Test
    void millracesOwnSecretsAreNotInherited() throws Exception {
        ProcessBuilder java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Inheriting.class.getName())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("out").toFile());
        java.environment().clear();
        java.environment().putAll(Map.of("ORDINARY", "kept", "PATH", "/usr/bin:/bin"));
        Stream.of("MILLRACE_SECRET_KEYS", "MILLRACE_LOG", "MILLRACE_CONN_A", "AIRFLOW_CONN_A", "AIRFLOW_VAR_A")
                .forEach(name -> java.environment().put(name, "withheld"));

        assertThat(java.start().waitFor())
                .as(Files.readString(folder.resolve("out")))
                .isZero();
        assertThat(folder.resolve("seen")).content().contains("ORDINARY=kept").doesNotContain("withheld");
    }

    @Test
    void aBackgroundProcessThatKeepsThePipeOpenIsNotWaitedFor() throws Exception {
        Outcome.Done done = (Outcome.Done) script("sleep 600 & echo $!").json().execute(attempt);

        ProcessHandle left = ProcessHandle.of((Long) done.value().orElseThrow()).orElseThrow();
        assertThat(left.destroy()).isTrue();
    }

    @Test
    void anInterruptAsksTheProgramAndItsChildrenToEnd() throws Exception {
        interrupt(script("trap 'echo tidied; exit' TERM; sleep 600 & echo child $!; wait"));

        assertThat(attempt.lines()).contains("tidied");
    }

    @Test
    void thoseThatDoNotListenAreKilled() throws Exception {
        interrupt(script("trap '' TERM; sleep 600 & echo child $!; wait").killAfter(Duration.ofMillis(100)));
    }

    private void interrupt(Shell shell) throws Exception {
        CountDownLatch twoLines = new CountDownLatch(2);
        Attempt watched = (Attempt) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Attempt.class}, (proxy, method, arguments) -> {
                    Object answer = method.invoke(attempt, arguments);
                    if (method.getName().equals("log")) {
                        twoLines.countDown();
                    }
                    return answer;
                });
        FutureTask<Outcome> outcome = new FutureTask<>(() -> shell.execute(watched));
        Thread thread = new Thread(outcome, "attempt");
        thread.start();
        twoLines.await();
        ProcessHandle child = ProcessHandle.of(
                        Long.parseLong(attempt.lines().get(1).substring("child ".length())))
                .orElseThrow();
        ProcessHandle parent = child.parent().orElseThrow();

        thread.interrupt();

        assertThatThrownBy(outcome::get).hasCauseInstanceOf(InterruptedException.class);
        // An orphan that nobody has reaped counts as alive, but has no command any more.
        assertThat(child.info().command()).isEmpty();
        assertThat(parent.isAlive()).isFalse();
    }

    @Test
    void aBranchFollowsTheIdsOnTheLastLine() throws Exception {
        assertThat(Typed.task("branch", Map.of("command", List.of("printf", "x\\na, b\\n")))
                        .execute(attempt))
                .isEqualTo(Outcome.follow("a", "b"));
        assertThat(Tasks.branch(script("echo a; echo")).execute(attempt)).isEqualTo(Outcome.follow());
    }

    @Test
    void aShortCircuitStopsOnlyOnFalse() throws Exception {
        assertThat(Typed.task("shortCircuit", Map.of("command", List.of("echo", "False")))
                        .execute(attempt))
                .isEqualTo(Outcome.shortCircuit());
        assertThat(Tasks.shortCircuit(script("echo false; echo true")).execute(attempt))
                .isEqualTo(Outcome.done());
    }
}
