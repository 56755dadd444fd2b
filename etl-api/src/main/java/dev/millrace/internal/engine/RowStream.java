package dev.millrace.internal.engine;

import dev.millrace.data.MillraceException;
import dev.millrace.data.Row;
import dev.millrace.internal.spool.RowSpool;
import dev.millrace.run.Context;
import dev.millrace.run.Count;
import dev.millrace.run.RunFailedException;
import dev.millrace.spi.BoundConsumer;
import dev.millrace.spi.Consumer;
import dev.millrace.spi.RowWriter;
import dev.millrace.spi.Work;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A flow's rows, pulled by the caller in place of a consumer. */
public final class RowStream implements Iterator<Row>, AutoCloseable {
    private final Execution execution;
    private final RowSpool spool = new RowSpool();
    private @Nullable RuntimeException failure;
    private boolean tentative;

    private RowStream(String name, Flow flow, Context context) {
        Consumer caller = run -> new Caller(spool);
        execution = new Execution(name, ignored -> List.of(flow.to(List.of(caller))), context, Purpose.STREAM);
    }

    /** The stream starts reading when its first row is asked for, and ends the run when it is closed or drained. */
    public static Stream<Row> of(String name, Flow flow, Context context) {
        RowStream rows = new RowStream(name, flow, context);
        return StreamSupport.stream(
                        Spliterators.spliteratorUnknownSize(rows, Spliterator.ORDERED | Spliterator.NONNULL), false)
                .onClose(rows::close);
    }

    @Override
    public boolean hasNext() {
        // The rows of a part that may yet be skipped wait until it is whole.
        while (!execution.hasEnded() && (spool.isEmpty() || tentative)) {
            try {
                execution.advance();
            } catch (RunFailedException e) {
                failure = e.getCause() instanceof MillraceException cause ? cause : e;
                if (tentative) {
                    spool.close();
                }
            }
            tentative = execution.mayAbandon();
        }
        if (!spool.isEmpty()) {
            return true;
        }
        if (failure != null) {
            throw failure;
        }
        return false;
    }

    @Override
    public Row next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return spool.remove();
    }

    @Override
    public void close() {
        execution.stop();
        spool.close();
    }

    private record Caller(RowSpool spool) implements BoundConsumer {
        @Override
        public String name() {
            return "stream";
        }

        @Override
        public RowWriter open(Work work) {
            return new RowWriter() {
                @Override
                public void write(Row row) {
                    spool.add(row);
                    work.report().count(Count.INSERTED, 1);
                }

                @Override
                public void abandonPart() {
                    spool.close();
                }

                @Override
                public void finish() {}
            };
        }
    }
}
