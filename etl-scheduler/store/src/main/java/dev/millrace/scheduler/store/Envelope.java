package dev.millrace.scheduler.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.data.MillraceException;
import dev.millrace.run.SecretSource.Kind;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;

/**
 * A value as it is stored: {@code v1:KEY_ID:BASE64} of a nonce and AES-GCM's output, or {@code v1:plain:TEXT}. The
 * version also stands for the form of the value, which for a connection is any that {@code Connection.of} reads.
 */
record Envelope(SecretName owner, String stored) {
    private static final String VERSION = "v1:";
    private static final String PLAIN = VERSION + "plain:";
    private static final Pattern SEALED = Pattern.compile("v1:([0-9a-f]{8}):");
    private static final Pattern LATER_VERSION = Pattern.compile("v([2-9]|[1-9]\\d{1,8}):");
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;

    static Envelope plain(SecretName owner, String text) {
        return new Envelope(owner, PLAIN + text);
    }

    static Envelope seal(SecretName owner, String text, String keyId, SecretKey key) {
        byte[] nonce = new byte[NONCE_BYTES];
        new SecureRandom().nextBytes(nonce);
        try {
            byte[] encrypted = cipher(Cipher.ENCRYPT_MODE, owner, key, nonce).doFinal(text.getBytes(UTF_8));
            byte[] body = Arrays.copyOf(nonce, NONCE_BYTES + encrypted.length);
            System.arraycopy(encrypted, 0, body, NONCE_BYTES, encrypted.length);
            return new Envelope(
                    owner, VERSION + keyId + ":" + Base64.getEncoder().encodeToString(body));
        } catch (GeneralSecurityException e) {
            throw new MillraceException("Cannot encrypt " + owner + ": " + e, e);
        }
    }

    /** A connection never is, or whoever can write to the table could point one at a server of their own. */
    boolean isPlain() {
        return owner.kind() == Kind.VARIABLE && stored.startsWith(PLAIN);
    }

    /** Nothing if it is plain, or can't be read. */
    Optional<String> keyId() {
        Matcher head = SEALED.matcher(stored);
        return head.lookingAt() ? Optional.of(head.group(1)) : Optional.empty();
    }

    String open(SecretKeys keys) {
        if (isPlain()) {
            return stored.substring(PLAIN.length());
        }
        String id = keyId().orElseThrow(this::unknownForm);
        SecretKey key = keys.key(id)
                .orElseThrow(() -> failure("it needs the key " + id + ", but this process has " + keys
                        + ". Add that key to " + SecretKeys.WHERE_TO_PUT));
        try {
            byte[] body = Base64.getDecoder().decode(stored.substring(VERSION.length() + id.length() + 1));
            if (body.length < NONCE_BYTES + TAG_BYTES) {
                throw damaged();
            }
            Cipher cipher = cipher(Cipher.DECRYPT_MODE, owner, key, Arrays.copyOf(body, NONCE_BYTES));
            return new String(cipher.doFinal(body, NONCE_BYTES, body.length - NONCE_BYTES), UTF_8);
        } catch (AEADBadTagException | IllegalArgumentException e) {
            throw damaged();
        } catch (GeneralSecurityException e) {
            throw new MillraceException("Cannot decrypt " + owner + ": " + e, e);
        }
    }

    /** The kind and the name are authenticated too, so that a value can't be moved to another row. */
    private static Cipher cipher(int mode, SecretName owner, SecretKey key, byte[] nonce)
            throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce));
        cipher.updateAAD((VERSION + owner.kind().name() + ":" + owner.name()).getBytes(UTF_8));
        return cipher;
    }

    private MillraceException unknownForm() {
        Matcher version = LATER_VERSION.matcher(stored);
        return version.lookingAt()
                ? failure("it is stored in version " + version.group(1) + ", and this release of Millrace knows version"
                        + " 1. Use a newer release")
                : damaged();
    }

    private MillraceException damaged() {
        return failure("its row was damaged, renamed or changed outside Millrace"
                + keyId().map(id -> ", so that the key " + id + " doesn't open it")
                        .orElse("")
                + ". Save it again, or delete it");
    }

    private MillraceException failure(String reason) {
        return new MillraceException("Cannot decrypt " + owner + ": " + reason + ".");
    }

    @Override
    public String toString() {
        return "the envelope of " + owner;
    }
}
