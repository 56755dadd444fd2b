package dev.millrace.scheduler.console.internal.directory;

import dev.millrace.scheduler.console.internal.credentials.UserNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.naming.NameNotFoundException;
import javax.naming.NamingEnumeration;
import javax.naming.NamingException;
import javax.naming.PartialResultException;
import javax.naming.directory.Attribute;
import javax.naming.directory.DirContext;
import javax.naming.directory.SearchControls;
import javax.naming.directory.SearchResult;
import javax.naming.ldap.LdapName;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A connection that looks users and groups up. Values go in as a filter's arguments, which JNDI escapes. */
@SuppressWarnings("BanJNDI") // No search asks for objects, so nothing is deserialized.
public final class LdapSearch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LdapSearch.class);

    /** An entry, with the first of its names in order, so that an alias makes no second account. */
    public record User(String dn, String name) {}

    private final DirContext context;

    public LdapSearch(LdapServer server) throws NamingException {
        context = server.connect(server.searcher(), server.password());
    }

    /** The only entry of this name. */
    public Optional<User> user(LdapName base, String attribute, String name) throws NamingException {
        if (name.isEmpty() || name.length() > 256) {
            return Optional.empty();
        }
        List<SearchResult> found =
                search(base, SearchControls.SUBTREE_SCOPE, attribute, "(" + attribute + "={0})", name);
        Attribute values = found.size() == 1 ? found.get(0).getAttributes().get(attribute) : null;
        List<String> names = new ArrayList<>();
        for (int i = 0; values != null && i < values.size(); i++) {
            names.add(String.valueOf(values.get(i)));
        }
        // A server matches loosely, and each further spelling would have guesses of its own.
        return names.stream().map(UserNames::normal).anyMatch(name::equals)
                ? Optional.of(new User(found.get(0).getNameInNamespace(), Collections.min(names)))
                : Optional.empty();
    }

    public boolean isMember(User user, LdapName group) throws NamingException {
        try {
            return !search(
                            group,
                            SearchControls.OBJECT_SCOPE,
                            "cn",
                            "(|(member={0})(uniqueMember={0})(memberUid={1}))",
                            user.dn(),
                            user.name())
                    .isEmpty();
        } catch (NameNotFoundException e) {
            LOG.warn("The directory has no group {}, so it gives nobody a role.", group);
            return false;
        }
    }

    private List<SearchResult> search(LdapName base, int scope, String attribute, String filter, Object... values)
            throws NamingException {
        SearchControls controls = new SearchControls(scope, 0, 0, new String[] {attribute}, false, false);
        NamingEnumeration<SearchResult> results = context.search(base, filter, values, controls);
        List<SearchResult> found = new ArrayList<>();
        try {
            while (found.size() < 2 && results.hasMore()) {
                found.add(results.next());
            }
        } catch (PartialResultException e) {
            LOG.debug("The directory's referrals to other servers are not followed.", e);
        } finally {
            results.close();
        }
        return found;
    }

    @Override
    public void close() throws NamingException {
        context.close();
    }
}
