package dev.millrace.benchmarks;

import java.util.Locale;

/** Lines of the table that are measured together. */
enum Group {
    CSV,
    UPSERT,
    XLSX,
    READ,
    DSL,
    CHAIN,
    TASKS,
    START,
    CSV_GROWTH,
    XLSX_GROWTH;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
