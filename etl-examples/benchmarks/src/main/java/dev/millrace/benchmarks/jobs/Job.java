package dev.millrace.benchmarks.jobs;

import dev.millrace.benchmarks.data.Tally;
import java.time.Duration;

/** Runs one job: {@code NAME INPUT [JDBC_URL]}. The input is a file, or a number of tasks. */
public final class Job {
    private Job() {}

    public static void main(String[] args) throws Exception {
        String input = args[1];
        Tally tally = new Tally();
        switch (args[0]) {
            case "plain-load" -> MillraceRows.loadCsv(input, args[2]);
            case "dsl-load" -> MillraceRows.loadRecords(input, args[2]);
            case "xlsx-load" -> MillraceRows.loadWorkbooks(input, args[2]);
            case "xlsx-read" -> MillraceRows.read(input, tally);
            case "chain" -> print(MillraceTasks.chain(Integer.parseInt(input), args[2]));
            case "tasks" -> print(MillraceTasks.independent(Integer.parseInt(input), args[2]));
            case "spring-load" -> SpringBatch.load(input, args[2], Inserts.PLAIN);
            case "spring-upsert" -> SpringBatch.load(input, args[2], Inserts.UPSERT);
            case "fastexcel-load" -> Fastexcel.load(input, args[2]);
            case "fastexcel-read" -> Fastexcel.read(input, tally);
            case "poi-read" -> PoiSax.read(input, tally);
            case "inflate" -> Inflating.all(input);
            case "db-scheduler" -> print(DbScheduler.independent(Integer.parseInt(input), args[2]));
            default -> throw new IllegalArgumentException("There is no job " + args[0] + ".");
        }
        if (args[0].endsWith("-read")) {
            System.out.println(tally);
        }
    }

    private static void print(Duration took) {
        System.out.println(took);
    }
}
