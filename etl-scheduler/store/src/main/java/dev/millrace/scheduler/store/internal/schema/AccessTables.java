package dev.millrace.scheduler.store.internal.schema;

import java.util.List;

/** Version 1 of the tables of the console's accounts, tokens and audit trail. */
final class AccessTables {
    static final List<String> STATEMENTS =
            List.of("""
            create table millrace_account (
              name text primary key,
              password_hash text,
              roles text not null,
              blocked boolean not null,
              stamp text not null
            )""", """
            create table millrace_token (
              hash text primary key,
              owner text not null,
              stamp text not null,
              name text not null,
              created_at {instant} not null,
              expires_at {instant} not null,
              unique (owner, name)
            )""", """
            create table millrace_audit (
              id {serial},
              at {instant} not null,
              who text not null,
              address text not null,
              action text not null,
              subject text not null,
              detail text not null
            )""", "create index millrace_audit_who on millrace_audit (who, id)");

    private AccessTables() {}
}
