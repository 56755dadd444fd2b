package dev.millrace.extract.transfer;

import dev.millrace.run.Context;
import dev.millrace.spi.Fingerprint;
import dev.millrace.spi.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the attempts of one run have done so far. */
final class Log {
    private final Context context;
    private final List<TransferResult.Delivery> deliveries = new ArrayList<>();
    private final List<String> released = new ArrayList<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Map<String, Fingerprint> kept = new HashMap<>();
    private boolean took;

    Log(Context context) {
        this.context = context;
    }

    /** A copy for a later look, which has listeners of its own. */
    Log continuedIn(Context later) {
        Log next = new Log(later);
        next.deliveries.addAll(deliveries);
        next.released.addAll(released);
        next.warnings.addAll(warnings);
        next.kept.putAll(kept);
        next.took = took;
        return next;
    }

    void delivered(TransferResult.Delivery delivery) {
        took = true;
        deliveries.add(new TransferResult.Delivery(
                context.redact(delivery.source()),
                context.redact(delivery.target()),
                delivery.size(),
                delivery.sha256(),
                delivery.outcome()));
    }

    void released(String source) {
        took = true;
        released.add(context.redact(source));
    }

    /** A source that stays is found again in each round, and its receiver may have taken the copy away by then. */
    void kept(Part part, Fingerprint fingerprint) {
        kept.put(part.id(), fingerprint);
    }

    boolean hasSent(Part part, Fingerprint fingerprint) {
        return fingerprint.equals(kept.get(part.id()));
    }

    void warn(String text) {
        String warning = context.redact(text);
        if (warnings.add(warning)) {
            context.listeners().forEach(listener -> listener.warned(warning));
        }
    }

    boolean tookAny() {
        return took;
    }

    TransferResult result() {
        return new TransferResult(!took, deliveries, released, List.copyOf(warnings));
    }
}
