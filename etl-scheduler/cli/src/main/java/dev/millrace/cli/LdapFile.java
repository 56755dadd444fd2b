package dev.millrace.cli;

import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.scheduler.console.access.Ldap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the file that {@code serve --ldap} names. */
final class LdapFile {
    private static final String PASSWORD = "MILLRACE_LDAP_PASSWORD";
    private static final List<String> KEYS =
            List.of("formatVersion", "url", "usersBase", "searchAs", "nameAttribute", "groups");

    private LdapFile() {}

    static Ldap read(Path file, Map<String, String> environment) {
        try {
            ObjectMapper json = JsonMapper.builder()
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build();
            return of(json.readTree(file.toFile()), environment);
        } catch (IOException | ModelException e) {
            throw new ModelException("Cannot read " + file + ": " + e.getMessage(), e);
        }
    }

    private static Ldap of(JsonNode root, Map<String, String> environment) {
        if (!root.path("formatVersion").toString().equals("1")) {
            throw new ModelException("this release reads only \"formatVersion\": 1.");
        }
        root.fieldNames().forEachRemaining(key -> {
            if (!KEYS.contains(key)) {
                throw new ModelException("there is no key " + Names.quote(key) + "." + Names.suggestion(key, KEYS));
            }
        });
        Ldap ldap = Ldap.at(text(root, "url"), text(root, "usersBase"));
        if (root.has("searchAs")) {
            String password = Optional.ofNullable(environment.get(PASSWORD))
                    .orElseThrow(() -> new ModelException("\"searchAs\" needs its password in " + PASSWORD + "."));
            ldap = ldap.searchAs(text(root, "searchAs"), password);
        }
        if (root.has("nameAttribute")) {
            ldap = ldap.nameAttribute(text(root, "nameAttribute"));
        }
        JsonNode groups = root.path("groups");
        if (!groups.isObject() || groups.isEmpty()) {
            throw new ModelException("\"groups\" must be an object that gives each group's role.");
        }
        for (Map.Entry<String, JsonNode> group : groups.properties()) {
            ldap = ldap.group(group.getKey(), UsersCommand.role(text(groups, group.getKey())));
        }
        return ldap;
    }

    private static String text(JsonNode object, String key) {
        if (!object.path(key).isTextual()) {
            throw new ModelException(Names.quote(key) + " must be text.");
        }
        return object.path(key).asText();
    }
}
