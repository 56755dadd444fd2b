package dev.millrace.data;

import java.time.Duration;
import java.util.List;

/** The annotations that any producer or consumer entity may carry. */
public final class EntityAnnotations {
    /** A model's {@code partitions[].location} arrive here too, as a list. */
    public static final Annotation<List<String>> LOCATION =
            Annotation.of("location", ValueKind.TEXTS, "A path, a glob or a URI, or a list of them");

    public static final Annotation<String> CONNECTION = Annotation.text("connection", "The id of a connection");
    public static final Annotation<Boolean> ENFORCE_STRICT_MAPPING = Annotation.flag(
                    "enforceStrictMapping",
                    "On a producer: it must supply each consumer attribute that no role or default fills. On a consumer:"
                            + " each attribute must exist in the table")
            .orElse(true);
    public static final Annotation<Tolerance> MAX_BAD_ROWS = Annotation.of(
                    "maxBadRows",
                    ValueKind.TEXT.as("count or share", Tolerance::parse),
                    "The bad rows that a document may have: a count, a share such as \"1%\", or -1 for no limit")
            .orElse(0);
    public static final Annotation<String> BAD_ROWS_ENTITY =
            Annotation.text("badRowsEntity", "The consumer entity that takes the rows that are set aside");
    public static final Annotation<String> TRANSFORM = Annotation.of(
            "transform",
            ValueKind.SQL,
            "The name of a registered step, or SQL over the table rows; it runs before attributes are paired");
    /** Its templates are left to the rules, since those in SQL must not be expanded as text. */
    public static final Annotation<Object> RULES = Annotation.of(
            "rules", ValueKind.ANY, "Quality rules that the rows must keep: a list, an object, or the path of a file");

    public static final Annotation<Integer> ROWS_BATCH_SIZE = Annotation.integer(
                    "rowsBatchSize", 1, "The most rows in a batch; wide rows make batches smaller")
            .orElse(10_000);

    public static final Annotation<String> CURSOR = Annotation.text(
            "cursor", "An attribute whose values only grow; a run reads the rows past the last committed value");
    public static final Annotation<String> CURSOR_START =
            Annotation.text("cursorStart", "The cursor's least value, inclusive");
    public static final Annotation<String> CURSOR_LAG = Annotation.text(
            "cursorLag",
            "How far behind the cursor a late row may come: a number or an ISO duration. It needs a logicalKey");
    public static final Annotation<Duration> LEDGER_RETENTION = Annotation.of(
            "ledgerRetention",
            ValueKind.DURATION,
            "The age past which the ledger forgets content that is gone and superseded");

    public static final Annotation<Integer> PARALLEL = Annotation.integer(
                    "parallel",
                    1,
                    "The parts that load at once. It needs a ledger, and tables that are appended to in PostgreSQL")
            .orElse(1);

    /** Those of every producer. */
    public static final List<Annotation<?>> OF_PRODUCERS = List.of(
            ENFORCE_STRICT_MAPPING,
            MAX_BAD_ROWS,
            BAD_ROWS_ENTITY,
            TRANSFORM,
            RULES,
            ROWS_BATCH_SIZE,
            CURSOR,
            CURSOR_START,
            CURSOR_LAG,
            LEDGER_RETENTION,
            PARALLEL);

    private EntityAnnotations() {}
}
