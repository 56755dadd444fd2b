package dev.millrace.benchmarks.jobs;

import com.zaxxer.hikari.HikariDataSource;

/** Connection pools, the same for Millrace and its peers. */
final class Pools {
    static final int TASK_THREADS = 20;

    private Pools() {}

    static HikariDataSource forTasks(String url) {
        return of(url, TASK_THREADS + 2);
    }

    /** The driver sends a batch as inserts of many rows each, which is JDBC at its fastest. */
    static HikariDataSource forBatches(String url) {
        HikariDataSource pool = of(url, 1);
        pool.addDataSourceProperty("reWriteBatchedInserts", "true");
        return pool;
    }

    private static HikariDataSource of(String url, int size) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(size);
        return pool;
    }
}
