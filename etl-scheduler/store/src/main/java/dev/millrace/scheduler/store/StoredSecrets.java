package dev.millrace.scheduler.store;

import dev.millrace.data.MillraceException;
import dev.millrace.data.ModelException;
import dev.millrace.run.Connection;
import dev.millrace.run.Context;
import dev.millrace.run.SecretSource;
import dev.millrace.scheduler.store.internal.sql.Database;
import dev.millrace.scheduler.store.internal.sql.Values;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import javax.crypto.SecretKey;

/**
 * Connections and variables in a run log's database, encrypted with a key that is kept outside it.
 *
 * <pre>{@code
 * StoredSecrets secrets = log.secrets(SecretKeys.fromEnvironment(System.getenv()));
 * secrets.saveConnection("dwh", Connection.to("postgres", "db").withLogin("etl", password));
 * Context context = Context.create().withSecretSource("run log", secrets);
 * }</pre>
 *
 * All secrets are under one key: the newest at the first save, until {@link #rotate} moves them to another. So a new key
 * can be handed to one process after another, and none writes what the others can't yet read. It is safe for several
 * threads and processes, and caches nothing.
 */
public final class StoredSecrets implements SecretSource.Writable {
    /**
     * What can be known of a connection or a variable without a key. It holds no secret.
     *
     * @param kind which of the two it is
     * @param name a connection's id, or a variable's name
     * @param type a connection's {@linkplain Connection#type() type}
     * @param address a connection's address, without its login and parameters, and for HTTP without its path
     * @param description what {@link #describe} gave
     * @param keyId the key that it is encrypted with; none for a plain variable, or a row that can't be read
     * @param changedAt when its value was last saved, by the database's clock
     */
    public record Entry(
            Kind kind,
            String name,
            Optional<String> type,
            Optional<String> address,
            Optional<String> description,
            Optional<String> keyId,
            Instant changedAt) {}

    private final Database database;
    private final SecretKeys keys;

    StoredSecrets(Database database, SecretKeys keys) {
        this.database = database;
        this.keys = keys;
    }

    /**
     * The value under a name, which must match exactly.
     *
     * @throws MillraceException if it is there, but damaged or under a key that is missing; the message has the key's id
     */
    public Optional<String> find(Kind kind, String name) {
        SecretName sought = new SecretName(kind, name);
        return database.read("read " + sought, session -> new SecretRows(session).envelope(sought))
                .map(envelope -> envelope.open(keys));
    }

    @Override
    public Optional<String> find(Kind kind, String name, Context context) {
        return find(kind, name);
    }

    /** Those of a kind, by name. */
    public List<Entry> list(Kind kind) {
        return database.read("list the " + kind + "s", session -> new SecretRows(session).entries(kind));
    }

    /** Adds or replaces a connection, as {@link #save(Kind, String, String)} does. */
    public void saveConnection(String id, Connection connection) {
        save(Kind.CONNECTION, id, connection.toJson());
    }

    /**
     * Adds or replaces a value, encrypted. A description stays.
     *
     * @throws ModelException if there is no key, or the name or a connection is malformed
     * @throws MillraceException if the other secrets are under a key that is missing
     */
    public void save(Kind kind, String name, String text) {
        SecretName owner = new SecretName(kind, name).checked();
        if (!StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
            throw new ModelException("Cannot save " + owner + ": it holds half of a surrogate pair, which is no text.");
        }
        String value = kind == Kind.CONNECTION ? text.strip() : text;
        Optional<Connection> connection =
                kind == Kind.CONNECTION ? Optional.of(connection(owner, value)) : Optional.empty();
        String action = "save " + owner;
        String newest = newestKey(
                action, kind == Kind.VARIABLE ? " A variable that is no secret can be saved as a plain one." : "");
        database.write(action, session -> {
            SecretRows rows = SecretRows.locked(session);
            String keyId = rows.keyInUse().orElse(newest);
            return rows.put(Envelope.seal(owner, value, keyId, key(keyId, action)), connection);
        });
    }

    @Override
    public void save(Kind kind, String name, String text, Context context) {
        save(kind, name, text);
    }

    /** Adds or replaces a variable that is no secret. It needs no key, and whoever can read the database sees it. */
    public void savePlainVariable(String name, String value) {
        SecretName owner = new SecretName(Kind.VARIABLE, name).checked();
        if (!Values.text(value).equals(value)) {
            throw new ModelException("Cannot save " + owner + " as a plain one: it holds NUL, or half of a surrogate"
                    + " pair, which the database would not keep.");
        }
        database.write(
                "save " + owner,
                session -> SecretRows.locked(session).put(Envelope.plain(owner, value), Optional.empty()));
    }

    /**
     * Says what a connection or a variable is for. This is not encrypted, and an empty text removes it.
     *
     * @return false if there is none of that name
     */
    public boolean describe(Kind kind, String name, String description) {
        SecretName owner = new SecretName(kind, name);
        return database.write(
                "describe " + owner, session -> SecretRows.locked(session).describe(owner, description));
    }

    /**
     * Deletes a connection or a variable, which needs no key.
     *
     * @return false if there was none of that name
     */
    public boolean delete(Kind kind, String name) {
        SecretName owner = new SecretName(kind, name);
        return database.write(
                "delete " + owner, session -> SecretRows.locked(session).delete(owner));
    }

    /**
     * Encrypts every secret anew with the newest key, in one transaction: if one can't be read, none is changed. Reads go
     * on meanwhile. A save waits, and then uses the new key.
     *
     * @return how many were under another key
     */
    public int rotate() {
        String action = "rotate the key";
        String newest = newestKey(action, "");
        SecretKey key = key(newest, action);
        return database.write(action, session -> {
            SecretRows rows = SecretRows.locked(session);
            int moved = 0;
            for (Envelope old : rows.envelopes()) {
                if (!old.isPlain() && !old.keyId().equals(Optional.of(newest))) {
                    rows.reseal(Envelope.seal(old.owner(), old.open(keys), newest, key));
                    moved++;
                }
            }
            return moved;
        });
    }

    private String newestKey(String action, String alternative) {
        return keys.ids().stream()
                .findFirst()
                .orElseThrow(() -> new ModelException("Cannot " + action + ": there is no secret key. "
                        + SecretKeys.HOW_TO_MAKE + ", and put it in " + SecretKeys.WHERE_TO_PUT + "." + alternative));
    }

    private SecretKey key(String id, String action) {
        return keys.key(id)
                .orElseThrow(() -> new MillraceException("Cannot " + action + ": the stored secrets are under the key "
                        + id + ", but this process has " + keys + ". Add that key to " + SecretKeys.WHERE_TO_PUT
                        + ". If it is lost, delete those secrets and save them again."));
    }

    private static Connection connection(SecretName owner, String text) {
        // Connection.of takes any other text for a JDBC URL, and a stray password would then be listed as the address.
        if (!text.matches("(?s)jdbc:.*|\\{.*|.*://.*")) {
            throw new ModelException(
                    "Cannot save " + owner + ": it must be a JDBC URL, a URI such as type://host, or a JSON object.");
        }
        try {
            return Connection.of(text);
        } catch (ModelException e) {
            throw new ModelException("Cannot save " + owner + ". " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return "the secrets in " + database;
    }
}
