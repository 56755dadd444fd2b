package dev.millrace.quality.testkit;

import static dev.millrace.quality.testkit.TestKit.assertThat;
import static dev.millrace.quality.testkit.TestKit.consumer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.Pipeline;
import dev.millrace.Rows;
import dev.millrace.data.BadRow;
import dev.millrace.data.Entity;
import dev.millrace.data.Row;
import dev.millrace.run.Context;
import dev.millrace.run.Count;
import dev.millrace.run.RunResult;
import dev.millrace.spi.BoundProducer;
import dev.millrace.spi.Output;
import dev.millrace.spi.Part;
import dev.millrace.spi.PartReader;
import dev.millrace.spi.Producer;
import dev.millrace.spi.Run;
import dev.millrace.spi.Visit;
import dev.millrace.spi.Wanted;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What every {@link Producer} must do. Extend it, and put the given rows where your producer finds them.
 *
 * <pre>{@code
 * class OrdersApiTest extends ProducerContract {
 *     protected Producer producerOf(List<Sample> rows) { return OrdersApi.at(server.serving(rows)); }
 * }
 * }</pre>
 */
public abstract class ProducerContract {
    /** For a subclass. */
    protected ProducerContract() {}

    /** A producer of these rows, as the attributes {@code id} and {@code text}. Each test calls it once. */
    protected abstract Producer producerOf(List<Sample> rows) throws Exception;

    /** What the runs are given. */
    protected Context context() {
        return Context.create(Map.of());
    }

    @Test
    void everyRowComesOnceAndIsCounted() throws Exception {
        MemoryConsumer read = consumer();
        RunResult result = pipeline(producerOf(Sample.many()), read).run(context());

        assertThat(read).hasRowsInAnyOrder(Sample.table(Sample.many()));
        assertThat(result).hasRead(Sample.many().size());
    }

    @Test
    void textAndNullsComeAsTheyAre() throws Exception {
        Sample.assertSame(read(producerOf(Sample.awkward())), Sample.awkward());
    }

    @Test
    void anEmptySourceGivesNoRow() throws Exception {
        Sample.assertSame(read(producerOf(List.of())), List.of());
    }

    @Test
    void readingUsesNothingUpEvenIfItStopsEarly() throws Exception {
        Producer producer = producerOf(Sample.many());
        try (Stream<Sample> rows = Rows.from(producer).as(Sample.class).stream(context())) {
            assertThat(rows.findFirst()).isPresent();
        }

        Sample.assertSame(read(producer), Sample.many());
        Sample.assertSame(read(producer), Sample.many());
    }

    @Test
    void eachRowHasAnOriginOfItsOwn() throws Exception {
        MemoryConsumer read = consumer();
        pipeline(producerOf(Sample.awkward()), read).run(context());

        assertThat(read.rows())
                .extracting(Row::origin)
                .as("Each row needs an origin of its own, such as its number")
                .isNotEmpty()
                .doesNotHaveDuplicates();
    }

    @Test
    void partsHaveTheSameIdsInEveryRun() throws Exception {
        Producer producer = producerOf(Sample.awkward());
        List<String> ids = parts(producer).stream().map(Part::id).toList();

        assertThat(ids).as("Each part needs an id of its own").isNotEmpty().doesNotHaveDuplicates();
        assertThat(parts(producer))
                .extracting(Part::id)
                .as("A part's id must be the same in every run, or the ledger would load it again")
                .isEqualTo(ids);
    }

    @Test
    void anotherRunCanReadAPartAndWhatItsOutputThrowsPasses() throws Exception {
        Producer producer = producerOf(Sample.awkward());
        Part part = parts(producer).get(0);
        Refusing output = new Refusing(new IllegalStateException("The run is cancelled."));
        try (Run run = Run.start("contract", context());
                BoundProducer bound = producer.bind(run);
                PartReader reader = bound.open(part, Visit.toLook(warning -> {}))) {
            Entity entity =
                    reader.describe(new Wanted(Sample.table(List.of()).entity().attributes(), List.of()));

            assertThatThrownBy(() -> reader.read(entity, output))
                    .as("What the output throws must pass unwrapped, since that is how a run is cancelled")
                    .isSameAs(output.refusal());
        }
    }

    private List<Part> parts(Producer producer) {
        try (Run run = Run.start("contract", context());
                BoundProducer bound = producer.bind(run)) {
            return bound.list(Visit.toLook(warning -> {}));
        }
    }

    private List<Sample> read(Producer producer) {
        return Rows.from(producer).as(Sample.class).toList(context());
    }

    private static Pipeline pipeline(Producer producer, MemoryConsumer read) {
        return Pipeline.named("contract").from(producer).as(Sample.class).to(read);
    }

    private record Refusing(RuntimeException refusal) implements Output {
        @Override
        public void row(Row row) {
            throw refusal;
        }

        @Override
        public void reject(BadRow row) {
            throw new AssertionError("Unexpected bad row: " + row);
        }

        @Override
        public void count(Count what, long rows) {}

        @Override
        public void leftOut(String why, long rows) {}

        @Override
        public void unreadColumn(String name) {}

        @Override
        public void warn(String warning) {}
    }
}
