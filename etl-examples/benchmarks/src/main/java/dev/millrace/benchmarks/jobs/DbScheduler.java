package dev.millrace.benchmarks.jobs;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** db-scheduler with its fastest way of polling, timed from its start until it has deleted the last task's row. */
final class DbScheduler {
    private static final String TABLE = """
            create table scheduled_tasks (
                task_name text not null, task_instance text not null, task_data bytea, priority smallint,
                execution_time timestamptz not null, version bigint not null,
                picked boolean not null, picked_by text, last_heartbeat timestamptz,
                last_success timestamptz, last_failure timestamptz, consecutive_failures integer,
                primary key (task_name, task_instance));
            create index on scheduled_tasks (execution_time);
            create index on scheduled_tasks (last_heartbeat)""";

    private DbScheduler() {}

    static Duration independent(int tasks, String url) throws SQLException, InterruptedException {
        CountDownLatch toRun = new CountDownLatch(tasks);
        OneTimeTask<Void> empty = Tasks.oneTime("empty").execute((instance, context) -> toRun.countDown());
        List<TaskInstance<?>> instances = new ArrayList<>();
        for (int i = 0; i < tasks; i++) {
            instances.add(empty.instance("t" + i));
        }
        try (HikariDataSource pool = Pools.forTasks(url);
                Connection connection = DriverManager.getConnection(url);
                Statement sql = connection.createStatement()) {
            sql.execute(TABLE);
            Scheduler scheduler = Scheduler.create(pool, empty)
                    .threads(Pools.TASK_THREADS)
                    .pollUsingLockAndFetch(4, 20)
                    .pollingInterval(Duration.ofMillis(100))
                    .build();
            scheduler.scheduleBatch(instances, Instant.now());
            sql.execute("analyze scheduled_tasks");
            long began = System.nanoTime();
            scheduler.start();
            try {
                toRun.await();
                while (hasTasks(sql)) {
                    Thread.sleep(1);
                }
                return Duration.ofNanos(System.nanoTime() - began);
            } finally {
                scheduler.stop();
            }
        }
    }

    private static boolean hasTasks(Statement sql) throws SQLException {
        try (ResultSet rows = sql.executeQuery("select 1 from scheduled_tasks limit 1")) {
            return rows.next();
        }
    }
}
