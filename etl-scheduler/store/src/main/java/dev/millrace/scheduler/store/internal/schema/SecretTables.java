package dev.millrace.scheduler.store.internal.schema;

import java.util.List;

/** Version 1 of the table of connections and variables. */
final class SecretTables {
    static final List<String> STATEMENTS = List.of("""
            create table millrace_secret (
              kind text not null,
              name text not null,
              envelope text not null,
              type text,
              address text,
              description text,
              changed_at {instant} not null,
              primary key (kind, name)
            )""");

    private SecretTables() {}
}
