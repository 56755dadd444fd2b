package dev.millrace.scheduler.console.internal.credentials;

import java.text.Normalizer;
import java.util.Locale;

/** One spelling for each user's name. */
public final class UserNames {
    private UserNames() {}

    public static String normal(String typed) {
        return Normalizer.normalize(typed, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
    }
}
