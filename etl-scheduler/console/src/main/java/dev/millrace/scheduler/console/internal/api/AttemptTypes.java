package dev.millrace.scheduler.console.internal.api;

import dev.millrace.data.Origin;
import dev.millrace.run.Count;
import dev.millrace.run.PartResult;
import dev.millrace.run.RowCounts;
import dev.millrace.scheduler.store.history.CheckRecord;
import dev.millrace.scheduler.store.history.DocumentRecord;
import dev.millrace.scheduler.store.history.LoadRecord;
import dev.millrace.scheduler.store.history.LogLine;
import dev.millrace.scheduler.store.history.ProblemRecord;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How all that an attempt recorded is written. */
final class AttemptTypes {
    static final Type<RowCounts> ROWS = new Shape<RowCounts>()
            .with("read", Type.WHOLE, rows -> rows.of(Count.READ))
            .with("filtered", Type.WHOLE, rows -> rows.of(Count.FILTERED))
            .with("rejected", Type.WHOLE, rows -> rows.of(Count.REJECTED))
            .with("merged", Type.WHOLE, rows -> rows.of(Count.MERGED))
            .with("added", Type.WHOLE, rows -> rows.of(Count.ADDED))
            .with("inserted", Type.WHOLE, rows -> rows.of(Count.INSERTED))
            .with("updated", Type.WHOLE, rows -> rows.of(Count.UPDATED))
            .with("unchanged", Type.WHOLE, rows -> rows.of(Count.UNCHANGED))
            .with("superseded", Type.WHOLE, rows -> rows.of(Count.SUPERSEDED))
            .with("deleted", Type.WHOLE, rows -> rows.of(Count.DELETED))
            .named("Rows");

    static final Type<Map.Entry<String, RowCounts>> CONSUMER = new Shape<Map.Entry<String, RowCounts>>()
            .with("name", Type.TEXT, Map.Entry::getKey)
            .with("rows", ROWS, Map.Entry::getValue)
            .named("Consumer");

    static final Type<LoadRecord> LOAD = new Shape<LoadRecord>()
            .with("pipeline", Type.TEXT, LoadRecord::pipeline)
            .with("startedAt", Type.TIME, LoadRecord::startedAt)
            .with("endedAt", Type.TIME, LoadRecord::endedAt)
            .with("failure", Type.TEXT.orNull(), LoadRecord::failure)
            .with("rows", ROWS, LoadRecord::rows)
            .with(
                    "consumers",
                    CONSUMER.list(),
                    load -> List.copyOf(load.consumers().entrySet()))
            .named("Load");

    static final Type<LogLine> LINE = new Shape<LogLine>()
            .with("position", Type.WHOLE, LogLine::position)
            .with("at", Type.TIME, LogLine::at)
            .with("level", Type.oneOf(System.Logger.Level.class), LogLine::level)
            .with("text", Type.TEXT, LogLine::text)
            .named("Line");

    static final Type<DocumentRecord> DOCUMENT = new Shape<DocumentRecord>()
            .with("attempt", Type.WHOLE, DocumentRecord::attempt)
            .with("pipeline", Type.TEXT, DocumentRecord::pipeline)
            .with("name", Type.TEXT, DocumentRecord::name)
            .with("at", Type.TIME, DocumentRecord::at)
            .with("status", Type.oneOf(PartResult.Status.class), DocumentRecord::status)
            .with("reason", Type.TEXT.orNull(), DocumentRecord::reason)
            .with("consumer", Type.TEXT.orNull(), DocumentRecord::consumer)
            .with(
                    "rows",
                    Type.WHOLE.orNull(),
                    document -> document.rows().stream().boxed().findFirst())
            .named("Document");

    static final Type<Origin> ORIGIN = new Shape<Origin>()
            .with("document", Type.TEXT, Origin::document)
            .with("sheet", Type.TEXT.orNull(), origin -> Optional.ofNullable(origin.sheet()))
            .with("unit", Type.oneOf(Origin.Unit.class), Origin::unit)
            .with(
                    "row",
                    Type.WHOLE.orNull(),
                    origin -> Optional.of(origin.row()).filter(row -> row > 0))
            .with(
                    "column",
                    Type.WHOLE.orNull(),
                    origin -> Optional.of(origin.column()).filter(column -> column > 0))
            .named("Origin");

    static final Type<ProblemRecord> PROBLEM = new Shape<ProblemRecord>()
            .with("pipeline", Type.TEXT.orNull(), ProblemRecord::pipeline)
            .with("rule", Type.TEXT.orNull(), ProblemRecord::rule)
            .with("origin", ORIGIN, found -> found.problem().origin())
            .with(
                    "attribute",
                    Type.TEXT.orNull(),
                    found -> Optional.ofNullable(found.problem().attribute()))
            .with(
                    "value",
                    Type.TEXT.orNull(),
                    found -> Optional.ofNullable(found.problem().value()))
            .with("reason", Type.TEXT, found -> found.problem().reason())
            .named("Problem");

    static final Type<CheckRecord> CHECK = new Shape<CheckRecord>()
            .with("pipeline", Type.TEXT.orNull(), CheckRecord::pipeline)
            .with("rule", Type.TEXT, CheckRecord::rule)
            .with("entity", Type.TEXT, CheckRecord::entity)
            .with("severity", Type.TEXT, CheckRecord::severity)
            .with("passed", Type.FLAG, CheckRecord::passed)
            .with("rows", Type.WHOLE, CheckRecord::rows)
            .with("violations", Type.WHOLE, CheckRecord::violations)
            .named("Check");

    private AttemptTypes() {}
}
