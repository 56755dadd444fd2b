package dev.millrace.benchmarks.data;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** The first so many orders, as files and as checksums. Each is made when first asked for, and kept in the folder. */
public record DataSet(Path folder, int rows) {
    private interface Maker {
        void write(Path file) throws IOException;
    }

    public DataSet withRows(int count) {
        return new DataSet(folder, count);
    }

    public Path csv() {
        return kept("orders-" + rows + ".csv", file -> CsvFile.write(Orders.between(1, rows), file));
    }

    /** The pattern that finds the orders, split evenly among that many workbooks. For one, that is its path. */
    public String workbooks(int count) {
        long each = rows / count;
        String stem = "orders-" + rows;
        if (count == 1) {
            return kept(stem + ".xlsx", file -> XlsxFile.write(Orders.between(1, rows), file))
                    .toString();
        }
        IntStream.range(0, count)
                .parallel()
                .forEach(book -> kept(
                        stem + "-part-" + book + ".xlsx",
                        file -> XlsxFile.write(Orders.between(book * each + 1, (book + 1) * each), file)));
        return folder + File.separator + stem + "-part-*.xlsx";
    }

    /** What {@link TableDigest#QUERY} must give after a load. */
    public String digest() throws IOException {
        return Files.readString(kept(
                "digest-" + rows, file -> Files.writeString(file, TableDigest.of(Orders.between(1, rows)))));
    }

    /** What a reader's {@link Tally} must come to. */
    public String tally() {
        Tally tally = new Tally();
        Orders.between(1, rows).forEach(tally);
        return tally.toString();
    }

    private Path kept(String name, Maker maker) {
        Path file = folder.resolve(name);
        try {
            if (!Files.exists(file)) {
                Path unfinished = Files.createDirectories(folder).resolve(name + ".unfinished");
                maker.write(unfinished);
                Files.move(unfinished, file);
            }
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + file, e);
        }
    }
}
