package dev.millrace.load.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.BadRows;
import dev.millrace.Pipeline;
import dev.millrace.extract.csv.Csv;
import dev.millrace.extract.http.testing.Reply;
import dev.millrace.extract.http.testing.TestServer;
import dev.millrace.load.jdbc.Table;
import dev.millrace.quality.testkit.TestAttempt;
import dev.millrace.run.RunFailedException;
import dev.millrace.run.RunResult;
import dev.millrace.task.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeliveryTest extends WithApi {
    private final HttpTarget purging = target.purgeFirst("items/all");

    @Test
    void aFailedRunADryRunAndARunWithNoFileSendAndPurgeNothing() {
        items(3).to(purging).dryRun(context);
        assertThatThrownBy(() -> csv("n\n" + "1\n".repeat(30_000) + "x\n")
                        .as(Item.class)
                        .to(purging)
                        .run(context))
                .isInstanceOf(RunFailedException.class);
        Pipeline.named("test")
                .from(Csv.from(folder + "/*.none").ignoreAbsentFiles())
                .as(Item.class)
                .to(purging)
                .run(context);

        assertThat(requests()).isEmpty();
    }

    @Test
    void aSourceWithNoRowsOnlyPurges() {
        items(0).to(purging, target.named("plain")).run(context);

        assertThat(requests()).containsExactly("DELETE /items/all");
    }

    @Test
    void aFailedPurgeSendsNoRow() {
        server.on("/items/all", Reply.status(403, "read only"));

        assertThatThrownBy(() -> items(1).to(purging).run(context))
                .hasMessageContainingAll("no row was sent", "read only");
        assertThat(requests()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "c", "e"})
    void aSkippedDocumentSendsNoRow(String bogus) {
        file("b.csv", "n\n1\n");
        file("d.csv", "n\n2\n");
        file(bogus + ".csv", "n\n" + "7\n".repeat(30_000) + "\"open\n");

        RunResult result = Pipeline.named("test")
                .from(Csv.from(folder + "/*.csv").ignoreBogusFiles())
                .as(Item.class)
                .to(target)
                .run(context);

        assertThat(bodies()).containsExactly("[{\"n\":1},{\"n\":2}]");
        assertThat(result.rows().inserted()).isEqualTo(2);
    }

    @Test
    void rowsThatSpillToDiskArriveOnceAndInOrder() {
        items(200_000).to(target.rowsPerRequest(20_000)).run(context);

        assertThat(bodies().stream()
                        .flatMap(body -> Pattern.compile("\\d+").matcher(body).results())
                        .mapToInt(found -> Integer.parseInt(found.group()))
                        .toArray())
                .isEqualTo(IntStream.rangeClosed(1, 200_000).toArray());
    }

    @Test
    void aRefusedBatchSaysWhyWhereAndHowFar() {
        server.on("/items", Reply.ok(""), Reply.status(422, "n is taken, key s3cret-key"));

        assertThatThrownBy(() -> items(6).to(target.rowsPerRequest(2).headers(Map.of("X-Key", "s3cret-key")))
                        .run(context))
                .hasMessageContainingAll(
                        "2 rows (", "in.csv line 4 to line 5", "accepted 2 of 6 rows", "422", "n is taken")
                .hasMessageNotContaining("s3cret");
        assertThat(requests()).hasSize(2);
    }

    @Test
    void aRefusalKeepsTheLedgerFromCallingTheFileLoaded() {
        server.on("/items", Reply.status(500, ""), Reply.ok(""));
        Pipeline pipeline = Pipeline.named("test")
                .from(Csv.from(file("in.csv", "n\n1\n")).skipLoaded())
                .as(Item.class)
                .to(Table.of("jdbc:sqlite:" + folder.resolve("db"), "items").create(), target.named("api"));

        assertThatThrownBy(() -> pipeline.run(context)).hasMessageContaining("500");
        assertThat(pipeline.run(context).rows().read()).isEqualTo(1);
        assertThat(pipeline.run(context).rows().read()).isZero();
        assertThat(requests()).hasSize(2);
    }

    @Test
    void aPostIsRetriedOnlyIfTheUserSaysSo() {
        Reply busy = Reply.status(503, "");
        server.on("/items", busy, busy, Reply.ok(""), busy, Reply.ok(""));

        assertThatThrownBy(() -> items(1).to(target).run(context)).hasMessageContaining("Not retried");
        items(1).to(target.retryAnyMethod()).run(context);
        assertThat(items(1).to(target.method("PUT")).run(context).rows().updated())
                .isEqualTo(1);

        assertThat(server.seen())
                .extracting(TestServer.Seen::method)
                .containsExactly("POST", "POST", "POST", "PUT", "PUT");
    }

    @Test
    void keysRepeatInARerunButNotForEqualRowsOrOtherContent() {
        for (String text : List.of("n\n1\n1\n", "n\n1\n1\n", "n\n1\n2\n")) {
            csv(text).to(target.rowByRow().idempotencyKey()).run(context);
        }

        List<String> keys = server.seen().stream()
                .map(seen -> seen.header("Idempotency-Key").orElseThrow())
                .toList();
        assertThat(keys.stream().map(keys::indexOf)).containsExactly(0, 1, 0, 1, 0, 5);
    }

    @Test
    void rowsThatAreRefusedAloneCanBeBadRows() {
        server.on(
                "/items",
                Reply.ok("{}"),
                Reply.status(422, "too big"),
                Reply.ok("{\"error\":\"taken\"}"),
                Reply.ok(""));

        RunResult result = items(4).onBadRow(BadRows.setAside())
                .to(target.rowByRow().rejectRefusedRows().errorAt("error"))
                .run(context);

        assertThat(result.rows().inserted()).isEqualTo(2);
        assertThat(result.badRows()).hasSize(2);
        assertThat(result.badRows().get(0).toString()).contains("line 3", "too big");
        assertThat(result.badRows().get(1).toString()).contains("line 4", "taken");
    }

    @ParameterizedTest
    @ValueSource(ints = {401, 403, 404, 405, 429, 500})
    void aRefusalThatIsNoRowsFaultFailsTheRun(int status) {
        server.on("/items", Reply.status(status, ""));

        assertThatThrownBy(() -> items(2).onBadRow(BadRows.setAside())
                        .to(target.rowByRow().rejectRefusedRows())
                        .run(context))
                .hasMessageContainingAll("answered with " + status, "accepted 0 of 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"ok":true,"items":[{"error":null},{"error":{"why":"s3cret-key is old"}}]} | {"why":"*** is old"}
            {"ok":false,"items":[]}                                                    | "ok" is not true
            {}                                                                         | "ok" is not true
            <!DOCTYPE html><p>Please sign in                                           | web page: Please sign in
            <!-- proxy --><html><p>Please sign in                                      | web page: Please sign in
            <br /><b>Fatal error</b>                                                   | web page: Fatal error
            fine                                                                       | not JSON: fine
            """)
    void aFailureInASuccessfulReplyFailsTheRun(String reply, String words) {
        server.on("/items", Reply.ok("{\"ok\":true,\"items\":[{\"error\":\"\"}]}"), Reply.ok(reply));
        HttpTarget checked = target.rowByRow()
                .headers(Map.of("X-Key", "s3cret-key"))
                .errorAt("items.*.error")
                .successWhen(Map.of("ok", true));

        assertThatThrownBy(() -> items(2).to(checked).run(context)).hasMessageContainingAll(words, "accepted 1 of 2");
    }

    @Test
    void aTaskIsRetriedOnlyWhileNoPostedRowWasAccepted() {
        server.on("/items", Reply.status(422, ""), Reply.ok(""), Reply.status(422, ""));
        var pipeline = items(2).to(target.rowByRow());
        TestAttempt attempt = new TestAttempt(context);

        assertThatThrownBy(() -> pipeline.execute(attempt)).hasMessageContaining("accepted 0 of 2");
        assertThat(pipeline.execute(attempt)).isInstanceOf(Outcome.Failed.class);
    }

    @Test
    void aRefusedSignInIsNoRowsFault() {
        server.on("/items/token", Reply.status(400, "invalid_client"));
        HttpTarget signed = target.oauth2(server.url("/items/token")).client("me", "hunter22");

        assertThatThrownBy(() -> items(2).onBadRow(BadRows.setAside())
                        .to(signed.rowByRow().rejectRefusedRows())
                        .run(context))
                .hasMessageContainingAll("invalid_client", "accepted 0 of 2");
    }

    @Test
    void aHandlerGetsEachBatchWithItsAnswer() {
        server.on("/items", Reply.ok("[{\"id\":7}]"), Reply.ok("[]"));
        List<String> told = new ArrayList<>();
        BatchHandler keep =
                (rows, answer) -> told.add(rows + " " + answer.json("0.id").orElseThrow());

        assertThatThrownBy(() -> items(3).to(target.rowsPerRequest(2).responseHandler("keep"))
                        .run(context.with(BatchHandler.class, "keep", keep)))
                .hasMessageContainingAll("response handler", "line 4", "accepted 3 of 3");
        assertThat(told).containsExactly("[{n=1}, {n=2}] 7");
    }
}
