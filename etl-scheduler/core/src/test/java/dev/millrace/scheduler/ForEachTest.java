package dev.millrace.scheduler;

import static dev.millrace.scheduler.Schedulers.LONG;
import static dev.millrace.scheduler.Schedulers.START;
import static dev.millrace.scheduler.Schedulers.manual;
import static dev.millrace.scheduler.Schedulers.states;
import static dev.millrace.scheduler.Schedulers.task;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.data.MillraceException;
import dev.millrace.run.Context;
import dev.millrace.scheduler.dag.Dag;
import dev.millrace.scheduler.store.history.RunRecord;
import dev.millrace.scheduler.store.history.RunState;
import dev.millrace.task.Attempt;
import dev.millrace.task.Outcome;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ForEachTest {
    private final List<Object> list = new ArrayList<>(List.of("a", "b", "c"));
    private final Set<Object> broken = new HashSet<>();
    private final List<Object> loaded = new ArrayList<>();
    private final Dag dag = Dag.named("d")
            .task("list", attempt -> Outcome.done(list))
            .task("load", this::load, task -> task.forEach("list").retries(1))
            .task("sum", attempt -> Outcome.done(attempt.valueOf("load").orElseThrow()), task -> task.after("load"))
            .build();

    private Outcome load(Attempt attempt) {
        Object item = attempt.item().orElseThrow();
        if (broken.contains(item)) {
            throw new MillraceException("Cannot load " + item + ".");
        }
        loaded.add(item);
        return item.equals("skip")
                ? Outcome.skipped("no")
                : Outcome.done(attempt.context().expand("{{ item_index }}={{ item }}"));
    }

    @Test
    void eachItemHasItsOwnAttemptAndTheValuesKeepTheirOrder() {
        list.add(1, "skip");
        try (ManualScheduler scheduler = manual(dag)) {
            RunRecord run = scheduler.await(scheduler.dag("d").trigger(), LONG);

            assertThat(task(scheduler, run, "sum").value()).contains("[\"0=a\",null,\"2=b\",\"3=c\"]");
        }
    }

    @Test
    void anEmptyListSkipsTheTask() {
        list.clear();
        try (ManualScheduler scheduler = manual(dag)) {
            RunRecord run = scheduler.await(scheduler.dag("d").trigger(), LONG);

            assertThat(states(scheduler, run))
                    .containsOnly(entry("list", "success"), entry("load", "skipped"), entry("sum", "skipped"));
        }
    }

    @Test
    void onlyTheFailedItemsRunAgain() {
        broken.add("b");
        try (ManualScheduler scheduler = manual(dag)) {
            RunRecord run = scheduler.await(scheduler.dag("d").trigger(), LONG);
            assertThat(run.state()).isEqualTo(RunState.FAILED);
            assertThat(task(scheduler, run, "load").reason()).contains("1 of 3 items failed. Item 1: Cannot load b.");

            broken.clear();
            assertThat(scheduler
                            .await(scheduler.dag("d").clearFailed(run.name()), LONG)
                            .state())
                    .isEqualTo(RunState.SUCCESS);
            assertThat(loaded).containsExactly("a", "c", "b");
            assertThat(task(scheduler, run, "load[1]").tries()).isEqualTo(3);
            assertThat(task(scheduler, run, "sum").value()).contains("[\"0=a\",\"1=b\",\"2=c\"]");
        }
    }

    @Test
    void aShorterListAfterAClearLeavesNoOldItem() {
        try (ManualScheduler scheduler = manual(dag)) {
            RunRecord run = scheduler.await(scheduler.dag("d").trigger(), LONG);
            list.retainAll(List.of("c"));
            scheduler.await(scheduler.dag("d").clear(run.name(), "list"), LONG);

            assertThat(states(scheduler, run))
                    .contains(entry("load[0]", "success"), entry("load[1]", "removed"), entry("load[2]", "removed"));
            assertThat(task(scheduler, run, "sum").value()).contains("[\"0=c\"]");
        }
    }

    @Test
    void aListPastTheLimitIsRefusedByName() {
        Context small = Context.create().withLimit(Scheduler.MAX_ITEMS, 2);
        try (ManualScheduler scheduler =
                Scheduler.inMemory().add(dag).context(small).manual(START)) {
            RunRecord run = scheduler.await(scheduler.dag("d").trigger(), LONG);

            assertThat(task(scheduler, run, "load").reason())
                    .contains("The list has 3 items, more than the limit maxTaskItems of 2.");
            assertThat(loaded).isEmpty();
        }
    }
}
