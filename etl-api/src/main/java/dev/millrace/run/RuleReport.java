package dev.millrace.run;

import java.util.List;
import org.slf4j.LoggerFactory;

/** A report of quality rules. If a step attaches one to its run, the {@linkplain RunListener#checked listeners} hear of it. */
@FunctionalInterface
public interface RuleReport {
    /** One for each rule. */
    List<RuleResult> ruleResults();

    /** Passes the results to a context's listeners, without secrets. It is for a check that is no part of a run. */
    default void tell(Context context) {
        for (RunListener listener : context.listeners()) {
            try {
                ruleResults().forEach(result -> listener.checked(result.redacted(context::redact)));
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(RuleReport.class).warn("A listener of a quality check failed", e);
            }
        }
    }
}
