package dev.millrace.cli;

import dev.millrace.Pipeline;
import dev.millrace.extract.csv.Csv;
import dev.millrace.load.excel.ExcelExport;
import dev.millrace.run.Context;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Does what commands commonly do, on files of its own, so that {@code millrace-prepare} sees which classes load. */
final class Rehearsal {
    /** Jars to take whole, since much of them runs only against a server or on a large file. */
    private static final String WHOLE =
            "(postgresql|opencsv|etl-api|etl-(extract|load)-(core|csv|excel|jdbc))-\\d.*\\.jar";

    private Rehearsal() {}

    /** Takes an empty folder to work in. */
    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        Path csv = Files.writeString(folder.resolve("orders.csv"), orders());
        Path xlsx = folder.resolve("orders.xlsx");
        Pipeline.named("orders").from(Csv.from(csv)).to(ExcelExport.to(xlsx)).run(Context.create(Map.of()));
        for (Path path : List.of(csv, xlsx)) {
            String file = path.toString();
            String database = "jdbc:sqlite:" + file + ".db";
            call("read", file);
            call("inspect", file);
            call("load", file, "--into", database, "--key", "id");
            call("load", file, "--into", database, "--key", "id", "--report", file + ".json");
            call("load", file, "--into", database, "--table", "appended");
        }
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            if (new File(entry).getName().matches(WHOLE)) {
                loadClassesOf(entry);
            }
        }
        Main.main(new String[] {"load", "--help"});
    }

    private static String orders() {
        StringBuilder text = new StringBuilder("id,day,created,customer,price,paid\n");
        for (int id = 1; id <= 100; id++) {
            text.append(id).append(",2024-07-19,2024-07-19T17:06:03,\"Орлов, А.\",9.25,true\n");
        }
        return text.toString();
    }

    /** With no environment, so that none of the user's connections or logs is reached. */
    private static void call(String... args) {
        if (Millrace.run(new Shell(Map.of(), OutputStream.nullOutputStream(), System.err, Set.of()), args) != 0) {
            throw new IllegalStateException("Failed: millrace " + String.join(" ", args));
        }
    }

    private static void loadClassesOf(String jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar)) {
            zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(".class") && !name.contains("-"))
                    .forEach(name -> load(name.replaceFirst("\\.class$", "").replace('/', '.')));
        }
    }

    private static void load(String name) {
        try {
            Class.forName(name, false, Rehearsal.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            System.err.println("Left out " + name + ", which needs a library that is absent.");
        }
    }
}
