package dev.millrace.benchmarks;

import dev.millrace.benchmarks.Programs.Heap;
import dev.millrace.benchmarks.data.DataSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What is compared with what, and the targets. */
record Comparison(Programs programs, Trials trials, DataSet data, int tasks) {
    private static final int HOPS = 200;

    List<Line> lines(Group group) {
        return switch (group) {
            case CSV -> csv();
            case UPSERT -> List.of(upsert());
            case XLSX -> List.of(xlsx());
            case READ -> read();
            case DSL ->
                List.of(new Line.Beside(
                        "The DSL with a record, a filter and a rule",
                        csvJob("the DSL", "dsl-load"),
                        csvJob("the plain load", "plain-load"),
                        Target.asLong(1.25)));
            case CHAIN ->
                List.of(new Line.Hops(
                        "A chain of " + HOPS + " empty tasks", taskJob("Millrace", "chain", HOPS), HOPS, 10));
            case TASKS ->
                List.of(new Line.Beside(
                        String.format(Locale.ROOT, "%,d independent empty tasks", tasks),
                        taskJob("Millrace", "tasks", tasks),
                        taskJob("db-scheduler, with no history", "db-scheduler", tasks),
                        Target.asFast(0.5)));
            case START -> List.of(start());
            case CSV_GROWTH ->
                List.of(new Line.Beside(
                        "Ten times the CSV, in 64 MB",
                        csvInSmallHeap("ten times the rows", tenfold()),
                        csvInSmallHeap("a tenth of the rows", data),
                        Target.asLong(11)));
            case XLSX_GROWTH ->
                List.of(new Line.Beside(
                        "Ten workbooks, in 64 MB",
                        workbooks("ten workbooks", tenfold(), 10),
                        workbooks("one workbook", data, 1),
                        Target.asLong(11)));
        };
    }

    private List<Line> csv() {
        String work = "CSV into PostgreSQL";
        String psql = "`psql \\copy`";
        Trial own = trials.load("Millrace", data, url -> programs.load(Heap.DEFAULT, data.csv(), url));
        return List.of(
                new Line.Beside(work, own, csvJob("Spring Batch", "spring-load"), Target.asFast(3)),
                Programs.hasPsql()
                        ? new Line.Beside(
                                work,
                                own,
                                trials.load(psql, data, url -> Programs.psqlCopy(data.csv(), url)),
                                Target.asLong(1.5))
                        : new Line.Skipped(work, psql, "psql is not on the PATH"));
    }

    private Line upsert() {
        return new Line.Beside(
                "Upsert, half the keys present",
                trials.upsert("Millrace", data, url -> programs.load(Heap.DEFAULT, data.csv(), url, "--key", "id")),
                trials.upsert(
                        "Spring Batch",
                        data,
                        url -> programs.job(
                                Heap.DEFAULT, "spring-upsert", data.csv().toString(), url)),
                Target.asFast(1.8));
    }

    private Line xlsx() {
        return new Line.Beside(
                "xlsx into PostgreSQL, in 64 MB",
                trials.load("Millrace", data, url -> programs.load(Heap.SMALL, data.workbooks(1), url)),
                trials.load(
                        "fastexcel with JDBC batches",
                        data,
                        url -> programs.job(Heap.DEFAULT, "fastexcel-load", data.workbooks(1), url)),
                Target.asFast(2.5));
    }

    private List<Line> read() {
        String work = "Reading xlsx, in 64 MB";
        Trial own = reader("Millrace", Heap.SMALL, "xlsx-read");
        return List.of(
                new Line.Beside(work, own, reader("fastexcel", Heap.DEFAULT, "fastexcel-read"), Target.asFast(2)),
                new Line.Beside(work, own, reader("POI's SAX handler", Heap.DEFAULT, "poi-read"), Optional.empty()),
                new Line.Beside(
                        work,
                        own,
                        Trials.bare("inflating alone", () -> programs.job(Heap.DEFAULT, "inflate", data.workbooks(1))),
                        Target.asLong(2.5)));
    }

    private Line start() {
        DataSet few = data.withRows(100);
        return new Line.Beside(
                "100 rows of CSV into SQLite",
                Trials.intoSqlite("Millrace", few, url -> programs.load(Heap.DEFAULT, few.csv(), url)),
                Trials.bare("`java -version`", Programs::javaVersion),
                Target.asLong(30));
    }

    private DataSet tenfold() {
        return data.withRows(10 * data.rows());
    }

    private Trial csvJob(String name, String job) {
        return trials.load(
                name, data, url -> programs.job(Heap.DEFAULT, job, data.csv().toString(), url));
    }

    private Trial csvInSmallHeap(String name, DataSet orders) {
        return trials.load(name, orders, url -> programs.load(Heap.SMALL, orders.csv(), url));
    }

    private Trial workbooks(String name, DataSet orders, int count) {
        return trials.load(name, orders, url -> programs.job(Heap.SMALL, "xlsx-load", orders.workbooks(count), url));
    }

    private Trial reader(String name, Heap heap, String job) {
        return Trials.read(name, data, () -> programs.job(heap, job, data.workbooks(1)));
    }

    private Trial taskJob(String name, String job, int count) {
        return trials.tasks(name, url -> programs.job(Heap.DEFAULT, job, Integer.toString(count), url));
    }
}
