package dev.millrace.internal.engine;

import dev.millrace.data.Role;
import dev.millrace.internal.id.TimeOrderedIds;
import dev.millrace.internal.pairing.Pairing;
import dev.millrace.spi.Part;
import dev.millrace.spi.Run;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fills the attributes whose values come from the run or the part, and not from the row. */
final class Roles {
    private final Run run;
    private final Map<String, Part> partsByDocument = new HashMap<>();
    private @Nullable Part part;
    private final TimeOrderedIds ids;

    Roles(Run run) {
        this.run = run;
        this.ids = new TimeOrderedIds(run.context().clock());
    }

    /** The same roles, for another thread. */
    Roles twin() {
        Roles twin = new Roles(run);
        twin.part = part;
        return twin;
    }

    /** The part whose details fill the roles of the documents that come from now on. */
    void enter(Part entered) {
        part = entered;
    }

    /** A step may hold a row back until other parts have begun. */
    void sawDocument(String document) {
        if (part != null && !part.details().isEmpty()) {
            partsByDocument.put(document, part);
        }
    }

    /** Nothing, for a role that the producer or the target fills. */
    Optional<Pairing.Filler> filler(Role role) {
        LocalDateTime start = LocalDateTime.ofInstant(run.startedAt(), ZoneOffset.UTC);
        return switch (role) {
            case RID -> Optional.of(row -> ids.next());
            case SID ->
                Optional.of(row -> row.origin()
                        .document()
                        .substring(row.origin().document().lastIndexOf('/') + 1));
            case RUN_ID -> constant(run.id());
            case JOB_ID -> constant(run.context().variable("AF_JOB_ID").orElse("0"));
            case CD -> constant(start.toLocalDate());
            case CDT, CTS, VALID_FROM -> constant(start);
            case VALID_TO -> Optional.of(row -> null);
            case DATE_BEGIN, DATE_END, UNIT_ID -> detail(Part.detailOf(role));
            case ID, CODE, TAG, FK -> Optional.empty();
        };
    }

    private Optional<Pairing.Filler> detail(String key) {
        if (part != null && !part.details().containsKey(key)) {
            return Optional.empty();
        }
        return Optional.of(row -> {
            Part source = partsByDocument.get(row.origin().document());
            return source == null ? null : source.details().get(key);
        });
    }

    private static Optional<Pairing.Filler> constant(Object value) {
        return Optional.of(row -> value);
    }
}
