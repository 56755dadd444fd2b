package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.millrace.data.DocumentException;
import dev.millrace.data.ModelException;
import dev.millrace.run.Context;
import dev.millrace.run.PartResult;
import dev.millrace.run.RunFailedException;
import dev.millrace.run.RunListener;
import dev.millrace.run.RunResult;
import dev.millrace.spi.CommitUnknownException;
import dev.millrace.spi.Need;
import dev.millrace.spi.Writing;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeliveryTest {
    private final Warehouse warehouse = new Warehouse();
    private final Shelf shelf = new Shelf().needing(Need.ACKNOWLEDGE, Need.SKIP_LOADED, Need.SET_ASIDE);
    private final Pipeline pipeline = Pipeline.named("stock").from(shelf).to(warehouse.table("t"));

    @Test
    void eachPartCommitsAndIsAcknowledgedOnItsOwn() {
        shelf.with("a", "T,2").with("b", "R,5", "S,x").with("c", "N,1");

        RunFailedException failed = catchThrowableOfType(RunFailedException.class, pipeline::run);

        assertThat(warehouse.lines("t")).containsExactly("T,2");
        assertThat(shelf.acknowledged).containsExactly("a LOADED");
        assertThat(failed.result().parts())
                .extracting(PartResult::status)
                .containsExactly(PartResult.Status.LOADED, PartResult.Status.FAILED);
        assertThat(failed.result().rows().inserted()).isOne();
        assertThat(failed.isSafeToRepeat()).isTrue();
        assertThat(warehouse.unclosed).isZero();
        assertThat(shelf.open).hasValue(0);
    }

    @Test
    void anAcknowledgementThatFailedIsFinishedByTheNextRunWithoutLoadingAgain() {
        shelf.with("a", "T,2").stuck = true;
        assertThatThrownBy(pipeline::run).hasMessage("a is stuck");

        shelf.stuck = false;
        RunResult rerun = pipeline.run();

        assertThat(rerun.parts()).isEmpty();
        assertThat(warehouse.lines("t")).containsExactly("T,2");
        assertThat(warehouse.notebook.pending()).isEmpty();
    }

    @Test
    void appendingSkipsContentThatWasEverLoadedAndMergingOnlyTheLast() {
        Warehouse keyed = new Warehouse();
        keyed.writing = Writing.MERGE;
        Pipeline merging = Pipeline.named("stock").from(shelf).to(keyed.table("t"));
        for (String content : List.of("T,1", "T,1", "T,2", "T,1")) {
            shelf.with("a", content);
            pipeline.run();
            shelf.with("a", content);
            merging.run();
        }

        assertThat(warehouse.lines("t")).containsExactly("T,1", "T,2");
        assertThat(keyed.lines("t")).containsExactly("T,1", "T,2", "T,1");
        assertThat(shelf.acknowledged).hasSize(8);
    }

    @Test
    void aDeliveryThatArrivesDuringTheLoadIsLoadedNext() {
        shelf.with("a", "T,1");
        RunListener sender = new RunListener() {
            @Override
            public void progress(String part, long rowsRead) {
                if (rowsRead == 1) {
                    shelf.with("a", "T,2");
                }
            }
        };

        pipeline.run(Context.create().withListener(sender));

        assertThat(warehouse.lines("t")).containsExactly("T,1", "T,2");
    }

    @Test
    void aCommitThatGotNoAnswerIsLookedUpInTheLedger() {
        shelf.with("a", "T,2");
        warehouse.silence = Warehouse.Silence.BEFORE_COMMIT;
        assertThatThrownBy(pipeline::run).hasMessageContaining("nothing of it was stored");
        assertThat(shelf.acknowledged).isEmpty();

        warehouse.silence = Warehouse.Silence.AFTER_COMMIT;
        assertThat(pipeline.run().rows().inserted()).isOne();
        assertThat(warehouse.lines("t")).containsExactly("T,2");
    }

    @Test
    void withNoLedgerAnUnansweredCommitIsReportedAsUnknown() {
        shelf.needing().with("a", "T,2");
        warehouse.silence = Warehouse.Silence.AFTER_COMMIT;

        RunFailedException failed = catchThrowableOfType(RunFailedException.class, pipeline::run);

        assertThat(failed).hasCauseInstanceOf(CommitUnknownException.class);
        assertThat(failed.isSafeToRepeat()).isFalse();
    }

    @Test
    void aBogusPartIsSetAsideAndLeavesNoEntry() {
        shelf.skippingBogus().with("locked").with("a", "T,2", "refused,1").with("b", "R,5");

        pipeline.run();

        assertThat(warehouse.lines("t")).containsExactly("R,5");
        assertThat(shelf.acknowledged).containsExactly("locked BOGUS", "a BOGUS", "b LOADED");
        assertThat(warehouse.notebook.entries).hasSize(1);
    }

    @Test
    void replacingIsOneTransactionThatNoBogusPartMayLeave() {
        warehouse.writing = Writing.REPLACE_ALL;
        shelf.skippingBogus().with("a", "T,2").with("b", "cut");

        assertThatThrownBy(pipeline::run).hasCauseInstanceOf(DocumentException.class);

        assertThat(warehouse.rows("t")).isEmpty();
        assertThat(shelf.acknowledged).isEmpty();
    }

    @Test
    void inTheCallersTransactionNothingIsAcknowledgedUntilTheCallerSaysSo() {
        warehouse.callers = true;
        shelf.with("a", "T,2").with("b", "R,5");

        RunResult result = pipeline.run();
        assertThat(shelf.acknowledged).isEmpty();

        result.acknowledge();
        assertThat(shelf.acknowledged).containsExactly("a LOADED", "b LOADED");
    }

    @Test
    void aDryRunCountsAndKeepsNothing() {
        shelf.with("a", "T,2", "R,5");

        RunResult result = pipeline.dryRun(Context.create());

        assertThat(result.rows().inserted()).isEqualTo(2);
        assertThat(warehouse.prepared).isEmpty();
        assertThat(warehouse.notebook.entries).isEmpty();
        assertThat(shelf.acknowledged).isEmpty();
    }

    @Test
    void readingAloneAcknowledgesNothing() {
        assertThat(shelf.with("a", "T,2").rows().toList()).hasSize(1);
        assertThat(shelf.acknowledged).isEmpty();
    }

    @Test
    void aSecondDatabaseBesideTheLedgerMayNotAppend() {
        Pipeline two = Pipeline.named("stock").from(shelf).to(warehouse.table("t"), new Warehouse().table("copy"));

        assertThatThrownBy(two::run)
                .hasCauseInstanceOf(ModelException.class)
                .hasMessageContaining("\"copy\" is in another database");
    }
}
