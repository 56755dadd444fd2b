package dev.millrace.scheduler.console.internal.credentials;

import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Hashes passwords as {@code v1:ROUNDS:SALT:HEX}, where version 1 is PBKDF2-HMAC-SHA256 of the NFKC form. */
public final class Passwords {
    private static final int ROUNDS = 600_000;
    private static final Pattern STORED = Pattern.compile("v1:([1-9]\\d{0,7}):([\\w-]+):[0-9a-f]{64}");

    private Passwords() {}

    public static String hash(String password) {
        return hash(password, ROUNDS, Keys.random());
    }

    public static String hash(String password, int rounds, String salt) {
        char[] text = Normalizer.normalize(password, Normalizer.Form.NFKC).toCharArray();
        try {
            byte[] hash = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(text, salt.getBytes(StandardCharsets.UTF_8), rounds, 256))
                    .getEncoded();
            return "v1:" + rounds + ":" + salt + ":" + HexFormat.of().formatHex(hash);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Without a hash it does the same work, so that the time doesn't tell who has an account. */
    public static boolean matches(String password, Optional<String> stored) {
        Matcher parts = STORED.matcher(stored.orElse(""));
        if (!parts.matches()) {
            hash(password);
            return false;
        }
        return Keys.same(parts.group(), hash(password, Integer.parseInt(parts.group(1)), parts.group(2)));
    }
}
