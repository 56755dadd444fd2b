package dev.millrace.internal.engine;

import dev.millrace.data.BadRow;
import dev.millrace.data.Problem;
import dev.millrace.data.Row;
import dev.millrace.run.Count;
import dev.millrace.spi.EmptyTable;
import dev.millrace.spi.Part;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A flow's consumers at work in one transaction, with the one that keeps its bad rows. */
final class Writers implements Outlet, AutoCloseable {
    private final Consumers consumers;
    private final Journal journal;
    private final BadRowGate gate;
    private final Resources resources = new Resources();
    private final List<WriterStation> writers = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();
    private final List<Junction> junctions = new ArrayList<>();
    private final Counter arrived = new Counter();
    private final Counter unpaired = new Counter();
    private final Row[] paired;
    private @Nullable RejectSink rejects;

    Writers(Consumers consumers, BadRowGate gate, Journal journal) {
        this.consumers = consumers;
        this.gate = gate;
        this.journal = journal;
        this.paired = new Row[consumers.targets().size()];
    }

    void open(Transactions transactions, Optional<Part> part, String runId) {
        for (Target target : consumers.targets()) {
            WriterStation station = new WriterStation(target, transactions, part, journal, this::setAside);
            resources.add(station).follow(writers);
            writers.add(station);
        }
        for (BoundRoute<?> route : consumers.routes()) {
            Junction junction = new Junction(
                    route,
                    transactions,
                    target -> new WriterStation(target, transactions, part, journal, this::setAside));
            junctions.add(resources.add(junction));
            junction.open();
        }
        consumers.rejects().ifPresent(target -> {
            rejects = new RejectSink(target, transactions, part, journal, runId);
            resources.add(rejects.station().writer());
        });
    }

    @Override
    public BadRowGate gate() {
        return gate;
    }

    /** All consumers get the row, or none does. */
    @Override
    public void write(Row row) {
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
            unpaired.add(Count.REJECTED, 1);
            setAside(bad);
            Stream.concat(writers.stream(), junctions.stream().flatMap(Junction::concerned))
                    .forEach(station -> station.withhold(row, bad.problems()));
        }
    }

    @Override
    public void withhold(@Nullable Row offered, BadRow row) {
        setAside(row);
        stations().forEach(station -> station.withhold(offered, row.problems()));
    }

    private void setAside(BadRow row) {
        journal.bad(row);
        if (gate.admit(row)) {
            divert(row);
        }
    }

    @Override
    public void tolerate(BadRow row) {
        journal.bad(row);
        divert(row);
        stations().forEach(station -> station.withhold(null, row.problems()));
    }

    private void divert(BadRow row) {
        journal.setAside(row);
        if (rejects == null) {
            Journal.LOG.warn("Set aside: {}", row);
        } else {
            rejects.add(row);
        }
    }

    @Override
    public void emptyTable(EmptyTable table) {}

    @Override
    public void writeRejects() {
        if (rejects != null) {
            rejects.writePending();
        }
    }

    @Override
    public void flush(boolean judging) {
        stations().forEach(station -> station.writer().flush());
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
        junctions.forEach(Junction::endPart);
        allStations().forEach(WriterStation::endPart);
        counters().forEach(Counter::mark);
    }

    void abandonPart() {
        problems.clear();
        gate.abandonPart();
        junctions.forEach(Junction::abandonPart);
        if (rejects != null) {
            rejects.dropPending();
        }
        allStations().forEach(WriterStation::abandonPart);
        counters().forEach(Counter::rollbackToMark);
    }

    void finish() {
        stations().forEach(WriterStation::finish);
        gate.judge();
        if (rejects != null) {
            rejects.writePending();
            rejects.station().finish();
        }
    }

    /** Tells the journal, given the counts of the producers and the steps. */
    void committed(Counter upstream) {
        upstream.addAll(unpaired);
        Stream<Map.Entry<String, Counter>> plain =
                writers.stream().map(station -> Map.entry(station.name(), station.counter));
        journal.committed(
                upstream,
                arrived,
                Stream.concat(plain, junctions.stream().flatMap(Junction::counts))
                        .toList());
    }

    /** The rows that each consumer has been given and has not turned down. */
    Map<String, Long> taken() {
        Map<String, Long> taken = new LinkedHashMap<>();
        stations()
                .forEach(station -> taken.merge(
                        station.name(),
                        station.counter.entered()
                                - station.counter.of(Count.REJECTED)
                                - station.counter.of(Count.FILTERED)
                                - station.counter.of(Count.MERGED),
                        Long::sum));
        return taken;
    }

    /** Whether a consumer gets every row, and not only those that a route picks for it. */
    boolean takesAll(String consumer) {
        return writers.stream().anyMatch(station -> station.name().equals(consumer));
    }

    private Stream<WriterStation> stations() {
        return Stream.concat(writers.stream(), junctions.stream().flatMap(Junction::stations));
    }

    private Stream<WriterStation> allStations() {
        return Stream.concat(stations(), Stream.ofNullable(rejects).map(RejectSink::station));
    }

    private Stream<Counter> counters() {
        return Stream.concat(Stream.of(arrived, unpaired), allStations().map(station -> station.counter));
    }

    @Override
    public void close() {
        resources.close();
    }
}
