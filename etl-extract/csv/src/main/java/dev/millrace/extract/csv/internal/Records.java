package dev.millrace.extract.csv.internal;

import org.jspecify.annotations.Nullable;

/** One pass over a text's records. */
interface Records extends AutoCloseable {
    /** The next record's fields, which are strings; none for a blank line, and null at the end. */
    Object @Nullable [] next();

    /** The physical line on which the last record started. */
    long recordLine();

    boolean spansLines();

    @Override
    void close();
}
