package dev.millrace.scheduler.store;

import dev.millrace.run.Connection;
import dev.millrace.run.SecretSource.Kind;
import dev.millrace.scheduler.store.internal.sql.Dialect;
import dev.millrace.scheduler.store.internal.sql.Fields;
import dev.millrace.scheduler.store.internal.sql.Session;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The SQL for the table of connections and variables. */
record SecretRows(Session session) {
    private static final String ENVELOPES = "select kind, name, envelope from millrace_secret";
    private static final String NAMED = " where kind = ? and name = ?";

    /**
     * Keeps other writers out until the transaction ends, as SQLite has done already. Row locks would not do: a row added
     * during a rotation would stay under the old key.
     */
    static SecretRows locked(Session session) throws SQLException {
        if (session.dialect() == Dialect.POSTGRESQL) {
            session.update("lock table millrace_secret in share row exclusive mode");
        }
        return new SecretRows(session);
    }

    Optional<Envelope> envelope(SecretName owner) throws SQLException {
        return session.first(ENVELOPES + NAMED, SecretRows::readEnvelope, owner.kind(), owner.name());
    }

    List<Envelope> envelopes() throws SQLException {
        return session.query(ENVELOPES + " order by kind, name", SecretRows::readEnvelope);
    }

    Optional<String> keyInUse() throws SQLException {
        return session.first(
                        ENVELOPES + " where envelope like 'v1:________:%' and envelope not like 'v1:plain:%' limit 1",
                        SecretRows::readEnvelope)
                .flatMap(Envelope::keyId);
    }

    List<StoredSecrets.Entry> entries(Kind kind) throws SQLException {
        String query = "select kind, name, envelope, type, address, description, changed_at from millrace_secret"
                + " where kind = ?";
        // Sorted here, since the two databases order text differently.
        return session.query(query, SecretRows::readEntry, kind).stream()
                .sorted(Comparator.comparing(StoredSecrets.Entry::name))
                .toList();
    }

    long put(Envelope envelope, Optional<Connection> connection) throws SQLException {
        return session.update(
                "insert into millrace_secret (kind, name, envelope, type, address, changed_at) values (?, ?, ?, ?, ?, "
                        + session.dialect().now()
                        + ") on conflict (kind, name) do update set envelope = excluded.envelope, type = excluded.type,"
                        + " address = excluded.address, changed_at = excluded.changed_at",
                envelope.owner().kind(),
                envelope.owner().name(),
                envelope.stored(),
                connection.map(Connection::type),
                connection.map(SecretRows::address));
    }

    void reseal(Envelope envelope) throws SQLException {
        SecretName owner = envelope.owner();
        session.update(
                "update millrace_secret set envelope = ?" + NAMED, envelope.stored(), owner.kind(), owner.name());
    }

    boolean describe(SecretName owner, String description) throws SQLException {
        Optional<String> text = Optional.of(description).filter(given -> !given.isEmpty());
        return session.update("update millrace_secret set description = ?" + NAMED, text, owner.kind(), owner.name())
                > 0;
    }

    boolean delete(SecretName owner) throws SQLException {
        return session.update("delete from millrace_secret" + NAMED, owner.kind(), owner.name()) > 0;
    }

    /** The path of a web hook is its secret. */
    private static String address(Connection connection) {
        return connection.toString().replaceFirst("(?is)^(https?://[^/]*)/.*", "$1");
    }

    private static Envelope readEnvelope(Fields row) throws SQLException {
        return new Envelope(new SecretName(row.constant(Kind.class), row.text()), row.text());
    }

    private static StoredSecrets.Entry readEntry(Fields row) throws SQLException {
        Envelope envelope = readEnvelope(row);
        return new StoredSecrets.Entry(
                envelope.owner().kind(),
                envelope.owner().name(),
                row.optionalText(),
                row.optionalText(),
                row.optionalText(),
                envelope.keyId(),
                row.instant());
    }
}
