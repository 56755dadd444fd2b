package dev.millrace.scheduler.store.internal.schema;

import java.util.List;

/**
 * Version 1 of the tables of what attempts tell. All of an attempt's rows draw their positions from its one row in {@code
 * millrace_log}, which also names the last batch, so that a batch whose commit was in doubt isn't written twice.
 */
final class RecordTables {
    static final List<String> NAMES = List.of(
            "millrace_log",
            "millrace_log_line",
            "millrace_load",
            "millrace_document",
            "millrace_problem",
            "millrace_check");

    static final List<String> STATEMENTS = List.of(
            """
            create table millrace_log (
              attempt_id bigint primary key,
              last_position bigint not null,
              lines bigint not null,
              dropped bigint not null,
              batch text not null
            )""",
            """
            create table millrace_log_line (
              attempt_id bigint not null,
              position bigint not null,
              logged_at {instant} not null,
              level text not null,
              text text not null,
              primary key (attempt_id, position)
            )""",
            """
            create table millrace_load (
              attempt_id bigint not null,
              position bigint not null,
              pipeline text not null,
              started_at {instant} not null,
              ended_at {instant} not null,
              failure text,
              consumer text,
              rows_read bigint not null,
              rows_filtered bigint not null,
              rows_rejected bigint not null,
              rows_merged bigint not null,
              rows_added bigint not null,
              rows_inserted bigint not null,
              rows_updated bigint not null,
              rows_unchanged bigint not null,
              rows_superseded bigint not null,
              rows_deleted bigint not null,
              primary key (attempt_id, position)
            )""",
            """
            create table millrace_document (
              attempt_id bigint not null,
              position bigint not null,
              pipeline text not null,
              name text not null,
              recorded_at {instant} not null,
              status text not null,
              reason text,
              consumer text,
              rows_written bigint,
              file_name text not null,
              primary key (attempt_id, position)
            )""",
            "create index millrace_document_loaded on millrace_document (file_name, attempt_id) where status = 'loaded'",
            """
            create table millrace_problem (
              attempt_id bigint not null,
              position bigint not null,
              pipeline text,
              rule text,
              document text not null,
              sheet text,
              row_unit text not null,
              row_number bigint not null,
              column_number integer not null,
              attribute text,
              value text,
              reason text not null,
              primary key (attempt_id, position)
            )""",
            """
            create table millrace_check (
              attempt_id bigint not null,
              position bigint not null,
              pipeline text,
              rule text not null,
              entity text not null,
              severity text not null,
              passed boolean not null,
              rows_checked bigint not null,
              violations bigint not null,
              primary key (attempt_id, position)
            )""");

    private RecordTables() {}
}
