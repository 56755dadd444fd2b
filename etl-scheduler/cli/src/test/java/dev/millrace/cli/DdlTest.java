package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DdlTest {
    @TempDir
    Path folder;

    @Test
    void printsWithNoConnectionAndCreatesWithOne() throws IOException {
        Path model = new Workplace(folder)
                .model(
                        "out.json",
                        "{'$type': 'LocalEntity', 'name': 'a', 'attributes': [{'name': 'x', 'role': 'rid'}]}");
        String dwh = "dwh=jdbc:sqlite:" + folder.resolve("dwh.db");

        assertThat(Call.of("ddl", "--consumer", model, "--dialect", "postgres").out())
                .isEqualTo("create table \"a\" (\n  \"x\" uuid not null,\n  primary key (\"x\")\n);\n");
        assertThat(Call.of("ddl", "--consumer", folder, "--apply", "--connection", dwh)
                        .out())
                .isEqualTo("Created a\n");
        assertThat(Call.of("ddl", "--consumer", folder, "--apply", "--connection", dwh)
                        .out())
                .isEmpty();
    }

    @Test
    void printsTheTablesOfTheRunLog() {
        assertThat(Call.of("ddl", "--run-log", "--dialect", "postgresql").out())
                .contains("create table millrace_run (", "timestamptz")
                .endsWith(";\n");
        assertThat(Call.of("ddl", "--run-log", "--dialect", "h2").err()).contains("PostgreSQL or SQLite");
        assertThat(Call.of("ddl", "--run-log").status()).isEqualTo(2);
    }

    @Test
    void anUnknownOrMissingDialectIsAWrongCall() {
        assertThat(Call.of("ddl", "--dialect", "sqlit").err()).contains("Did you mean \"SQLite\"?");
        assertThat(Call.of("ddl").status()).isEqualTo(2);
    }
}
