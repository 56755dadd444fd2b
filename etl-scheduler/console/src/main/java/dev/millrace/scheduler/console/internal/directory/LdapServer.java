package dev.millrace.scheduler.console.internal.directory;

import java.time.Duration;
import java.util.Hashtable;
import java.util.Optional;
import javax.naming.NamingException;
import javax.naming.NamingSecurityException;
import javax.naming.OperationNotSupportedException;
import javax.naming.directory.DirContext;
import javax.naming.directory.InitialDirContext;

/**
 * How to connect to a directory.
 *
 * @param searcher empty to search anonymously
 * @param sockets the name of a socket factory's class
 */
public record LdapServer(String url, String searcher, String password, Duration timeout, Optional<String> sockets) {
    /** Whether an entry can bind with a password. */
    public boolean accepts(String dn, String given) throws NamingException {
        // A server may take an empty password as an anonymous bind and report success, and may end one at a NUL.
        if (dn.isEmpty() || given.isEmpty() || given.indexOf(0) >= 0) {
            return false;
        }
        try {
            connect(dn, given).close();
            return true;
        } catch (NamingSecurityException | OperationNotSupportedException e) {
            return false;
        }
    }

    @SuppressWarnings("JdkObsolete") // JNDI takes nothing but a Hashtable.
    DirContext connect(String dn, String secret) throws NamingException {
        Hashtable<String, String> settings = new Hashtable<>();
        settings.put(DirContext.INITIAL_CONTEXT_FACTORY, "com.sun.jndi.ldap.LdapCtxFactory");
        settings.put(DirContext.PROVIDER_URL, url);
        settings.put(DirContext.REFERRAL, "ignore");
        settings.put(DirContext.SECURITY_AUTHENTICATION, dn.isEmpty() ? "none" : "simple");
        settings.put(DirContext.SECURITY_PRINCIPAL, dn);
        settings.put(DirContext.SECURITY_CREDENTIALS, secret);
        settings.put("java.naming.ldap.version", "3");
        settings.put("com.sun.jndi.ldap.connect.timeout", Long.toString(timeout.toMillis()));
        settings.put("com.sun.jndi.ldap.read.timeout", Long.toString(timeout.toMillis()));
        sockets.ifPresent(type -> settings.put("java.naming.ldap.factory.socket", type));
        return new InitialDirContext(settings);
    }

    @Override
    public String toString() {
        return url;
    }
}
