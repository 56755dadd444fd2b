package dev.millrace.scheduler.console.internal.api;

import dev.millrace.run.SecretSource.Kind;
import dev.millrace.scheduler.console.internal.operations.SecretOperations;
import dev.millrace.scheduler.console.internal.web.Permission;
import dev.millrace.scheduler.store.StoredSecrets.Entry;
import java.util.ArrayList;
import java.util.List;

/** Keeps the stored connections and variables. */
record SecretEndpoints(SecretOperations secrets) {
    private static final Field<String> VALUE =
            Field.text("value", "The whole value. It is never given back.").required();
    private static final Field<String> DESCRIPTION =
            Field.text("description", "What it is for. This is not encrypted.");
    private static final Field<Boolean> PLAIN = Field.flag("plain", "Stores it unencrypted, which needs no key.");

    private static final Type<Entry> CONNECTION = new Shape<Entry>()
            .with("name", Type.TEXT, Entry::name)
            .with("type", Type.TEXT.orNull(), Entry::type)
            .with("address", Type.TEXT.orNull(), Entry::address)
            .with("description", Type.TEXT.orNull(), Entry::description)
            .with("keyId", Type.TEXT.orNull(), Entry::keyId)
            .with("changedAt", Type.TIME, Entry::changedAt)
            .named("Connection");
    private static final Type<Entry> VARIABLE = new Shape<Entry>()
            .with("name", Type.TEXT, Entry::name)
            .with("description", Type.TEXT.orNull(), Entry::description)
            .with("keyId", Type.TEXT.orNull(), Entry::keyId)
            .with("changedAt", Type.TIME, Entry::changedAt)
            .named("Variable");
    private static final Type<SecretOperations.Trial> TRIAL = new Shape<SecretOperations.Trial>()
            .with("connected", Type.FLAG, SecretOperations.Trial::connected)
            .with("message", Type.TEXT, SecretOperations.Trial::message)
            .named("ConnectionTest");

    List<Endpoint<?>> all() {
        List<Endpoint<?>> all = new ArrayList<>(of(Kind.CONNECTION, "Connection", CONNECTION, VALUE, DESCRIPTION));
        all.add(Endpoint.of("testConnection", "POST /connections/{name}/test", Permission.KEEP_SECRETS, "Logs in")
                .answering(TRIAL, input -> secrets.test(input.caller(), input.variable("name"))));
        all.addAll(of(Kind.VARIABLE, "Variable", VARIABLE, VALUE, DESCRIPTION, PLAIN));
        return all;
    }

    private List<Endpoint<?>> of(Kind kind, String noun, Type<Entry> type, Field<?>... saved) {
        String one = " /" + kind + "s/{name}";
        Permission keep = Permission.KEEP_SECRETS;
        return List.of(
                Endpoint.of("list" + noun + "s", "GET /" + kind + "s", keep, "The " + kind + "s, without values")
                        .answering(type.listed(noun + "s"), input -> secrets.list(kind)),
                Endpoint.of("get" + noun, "GET" + one, keep, "A " + kind + ", without its value")
                        .answering(type, input -> secrets.get(kind, input.variable("name"))),
                Endpoint.of("save" + noun, "PUT" + one, keep, "Adds or replaces it")
                        .taking(saved)
                        .answering(type, input -> save(kind, input)),
                Endpoint.of("describe" + noun, "PATCH" + one, keep, "Changes its description")
                        .taking(DESCRIPTION.required())
                        .answering(type, input -> describe(kind, input)),
                Endpoint.of("delete" + noun, "DELETE" + one, keep, "Deletes it, and tells what it was")
                        .answering(type, input -> delete(kind, input)));
    }

    private Entry save(Kind kind, Input input) {
        if (input.find(PLAIN).orElse(false)) {
            secrets.savePlainVariable(input.caller(), input.variable("name"), input.get(VALUE));
        } else {
            secrets.save(input.caller(), kind, input.variable("name"), input.get(VALUE));
        }
        return describe(kind, input);
    }

    private Entry describe(Kind kind, Input input) {
        String name = input.variable("name");
        input.find(DESCRIPTION).ifPresent(text -> secrets.describe(input.caller(), kind, name, text));
        return secrets.get(kind, name);
    }

    private Entry delete(Kind kind, Input input) {
        Entry entry = secrets.get(kind, input.variable("name"));
        secrets.delete(input.caller(), kind, entry.name());
        return entry;
    }
}
