package dev.millrace.internal.engine;

import dev.millrace.data.BadRow;
import dev.millrace.data.MillraceException;
import dev.millrace.data.Origin;
import dev.millrace.data.Problem;
import dev.millrace.data.Row;
import dev.millrace.internal.cursor.Cursor;
import dev.millrace.run.Count;
import dev.millrace.spi.EmptyTable;
import dev.millrace.spi.Output;
import dev.millrace.spi.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A flow at work in one transaction: takes the producer's rows, through the steps, to the writers. */
final class Lane implements AutoCloseable {
    private final BoundFlow flow;
    private final Journal journal;
    private final BadRowGate gate;
    private final Resources resources = new Resources();
    private final Source source;
    private final List<StepStation> steps = new ArrayList<>();
    private final List<WriterStation> writers = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();
    private final List<Junction> junctions = new ArrayList<>();
    private final List<Lane> inputs = new ArrayList<>();
    private final @Nullable Lane union;
    private final Counter arrived = new Counter();
    private final Row[] paired;
    private final Consumer<Row> entrance;
    private @Nullable RejectSink rejects;

    Lane(BoundFlow flow, @Nullable Lane union, Journal journal) {
        this.union = union;
        this.journal = journal;
        this.flow = flow;
        this.gate = union == null ? flow.newGate() : union.gate;
        this.source = new Source();
        this.paired = new Row[flow.targets().size()];
        Consumer<Row> next = union == null ? this::write : union.admit(this);
        for (int i = flow.stages().size() - 1; i >= 0; i--) {
            StepStation step =
                    new StepStation(flow.stages().get(i), next, journal, row -> withhold(null, row), this::tolerate);
            steps.add(0, step);
            next = step::accept;
        }
        entrance = next;
    }

    /** Takes an input of this union, and says where its rows go. */
    private Consumer<Row> admit(Lane input) {
        inputs.add(input);
        UnaryOperator<Row> conforming = flow.inputs().conforming(input.flow);
        return row -> entrance.accept(conforming.apply(row));
    }

    void open(Transactions transactions, Optional<Part> part, String runId) {
        for (Target target : flow.targets()) {
            WriterStation station = new WriterStation(target, transactions, part, journal, this::setAside);
            resources.add(station).follow(writers);
            writers.add(station);
        }
        for (BoundRoute<?> route : flow.routes()) {
            Junction junction = new Junction(
                    route,
                    transactions,
                    target -> new WriterStation(target, transactions, part, journal, this::setAside));
            junctions.add(resources.add(junction));
            junction.open();
        }
        flow.rejects().ifPresent(target -> {
            rejects = new RejectSink(target, transactions, part, journal, runId);
            resources.add(rejects.station().writer());
        });
    }

    /** Where the producer's rows go. */
    Output entrance() {
        return flow.cursor().map(cursor -> cursor.filter(source)).orElse(source);
    }

    /** All consumers get the row, or none does. */
    private void write(Row row) {
        for (int i = 0; i < paired.length; i++) {
            paired[i] = writers.get(i).pair(row, problems);
        }
        for (Junction junction : junctions) {
            junction.pair(row, problems);
        }
        if (problems.isEmpty()) {
            for (int i = 0; i < paired.length; i++) {
                writers.get(i).write(paired, i);
            }
            boolean taken = paired.length > 0 || junctions.isEmpty();
            for (Junction junction : junctions) {
                taken |= junction.write();
            }
            arrived.enter();
            arrived.add(Count.FILTERED, taken ? 0 : 1);
        } else {
            BadRow bad = BadRow.of(row, problems.stream().distinct().toList());
            problems.clear();
            source.counter.add(Count.REJECTED, 1);
            setAside(bad);
            Stream.concat(writers.stream(), junctions.stream().flatMap(Junction::concerned))
                    .forEach(station -> station.withhold(row, bad.problems()));
        }
    }

    /** Sets aside a row that no writer has seen, with what the writers would have been offered, if that is known. */
    private void withhold(@Nullable Row offered, BadRow row) {
        if (union != null) {
            union.withhold(null, row);
            return;
        }
        setAside(row);
        consumers().forEach(station -> station.withhold(offered, row.problems()));
    }

    private void setAside(BadRow row) {
        journal.bad(row);
        if (gate.admit(row)) {
            divert(row);
        }
    }

    /** Sets aside a row that counts against its step's limit, and not the pipeline's. */
    private void tolerate(BadRow row) {
        if (union != null) {
            union.tolerate(row);
            return;
        }
        journal.bad(row);
        divert(row);
        consumers().forEach(station -> station.withhold(null, row.problems()));
    }

    private void divert(BadRow row) {
        journal.setAside(row);
        if (rejects == null) {
            Journal.LOG.warn("Set aside: {}", row);
        } else {
            rejects.add(row);
        }
    }

    private void announce(EmptyTable table) {
        flow.stages().forEach(stage -> stage.step().emptyTable(table));
        if (union != null) {
            union.announce(table);
        }
    }

    private void writeRejects() {
        if (union != null) {
            union.writeRejects();
        } else if (rejects != null) {
            rejects.writePending();
        }
    }

    /** The part has been read: brings out every bad row that it has, and judges them. */
    void flush() {
        flush(flow.judgesEachPart());
    }

    private void flush(boolean judging) {
        steps.forEach(StepStation::endPart);
        if (union != null) {
            union.flush(judging);
            return;
        }
        consumers().forEach(station -> station.writer().flush());
        if (judging) {
            gate.judge();
        }
        if (rejects != null) {
            rejects.writePending();
            rejects.station().writer().flush();
        }
    }

    void endPart() {
        gate.endPart();
        arrived.mark();
        junctions.forEach(Junction::endPart);
        flow.cursor().ifPresent(Cursor::endPart);
        steps.forEach(StepStation::keepPart);
        allWriters().forEach(WriterStation::endPart);
        stations().forEach(station -> station.counter.mark());
    }

    void abandonPart() {
        problems.clear();
        gate.abandonPart();
        arrived.rollbackToMark();
        junctions.forEach(Junction::abandonPart);
        flow.cursor().ifPresent(Cursor::abandonPart);
        steps.forEach(StepStation::abandonPart);
        if (rejects != null) {
            rejects.dropPending();
        }
        allWriters().forEach(WriterStation::abandonPart);
        stations().forEach(station -> station.counter.rollbackToMark());
    }

    void finish() {
        inputs.forEach(Lane::finish);
        steps.forEach(StepStation::finish);
        if (union != null) {
            return;
        }
        consumers().forEach(WriterStation::finish);
        gate.judge();
        if (rejects != null) {
            rejects.writePending();
            rejects.station().finish();
        }
    }

    void committed() {
        Stream<Map.Entry<String, Counter>> plain =
                writers.stream().map(station -> Map.entry(station.name(), station.counter));
        journal.committed(
                upstream(),
                arrived,
                Stream.concat(plain, junctions.stream().flatMap(Junction::counts))
                        .toList());
    }

    private Counter upstream() {
        Counter upstream = new Counter();
        upstream.addAll(source.counter);
        steps.forEach(step -> upstream.addAll(step.counter));
        inputs.forEach(input -> upstream.addAll(input.upstream()));
        return upstream;
    }

    private Stream<WriterStation> consumers() {
        return Stream.concat(writers.stream(), junctions.stream().flatMap(Junction::stations));
    }

    private Stream<WriterStation> allWriters() {
        return Stream.concat(consumers(), Stream.ofNullable(rejects).map(RejectSink::station));
    }

    private Stream<Station> stations() {
        return Stream.concat(Stream.concat(Stream.of(source), steps.stream()), allWriters());
    }

    @Override
    public void close() {
        resources.close();
    }

    private final class Source extends Station implements Output {
        Source() {
            // Steps might have changed any of its values.
            super(Lane.this.journal, row -> withhold(steps.isEmpty() ? row.readable() : null, row));
        }

        @Override
        public void row(Row row) {
            read(row.origin());
            try {
                entrance.accept(row);
            } catch (MillraceException e) {
                throw e;
            } catch (RuntimeException e) {
                throw new MillraceException(row.origin() + ": " + e, e);
            }
            writeRejects();
        }

        @Override
        public void reject(BadRow row) {
            read(row.origin());
            super.reject(row);
            writeRejects();
        }

        @Override
        public void emptyTable(EmptyTable table) {
            announce(table);
        }

        private void read(Origin origin) {
            Cancelled.check();
            counter.add(Count.READ, 1);
            if (gate.read(origin, flow)) {
                flow.roles().sawDocument(origin.document());
            }
            Lane.this.journal.rowRead();
        }
    }
}
