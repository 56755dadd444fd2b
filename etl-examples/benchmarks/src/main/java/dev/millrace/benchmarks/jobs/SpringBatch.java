package dev.millrace.benchmarks.jobs;

import com.zaxxer.hikari.HikariDataSource;
import dev.millrace.benchmarks.data.Order;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInterruptedException;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.repository.support.ResourcelessJobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.database.JdbcBatchItemWriter;
import org.springframework.batch.infrastructure.item.database.builder.JdbcBatchItemWriterBuilder;
import org.springframework.batch.infrastructure.item.file.FlatFileItemReader;
import org.springframework.batch.infrastructure.item.file.transform.DelimitedLineTokenizer;
import org.springframework.batch.infrastructure.item.file.transform.FieldSet;
import org.springframework.core.io.FileSystemResource;
import org.springframework.jdbc.support.JdbcTransactionManager;

/** Spring Batch with all that is optional left out: an application context, its own tables, and mapping by reflection. */
final class SpringBatch {
    private SpringBatch() {}

    static void load(String file, String url, String sql) throws JobInterruptedException {
        DelimitedLineTokenizer tokenizer = new DelimitedLineTokenizer();
        FlatFileItemReader<Order> reader = new FlatFileItemReader<>(
                new FileSystemResource(file), (line, number) -> order(tokenizer.tokenize(line)));
        reader.setLinesToSkip(1);
        try (HikariDataSource pool = Pools.forBatches(url)) {
            JdbcBatchItemWriter<Order> writer = new JdbcBatchItemWriterBuilder<Order>()
                    .sql(sql)
                    .itemPreparedStatementSetter(Inserts::bind)
                    .assertUpdates(false)
                    .dataSource(pool)
                    .build();
            JobRepository jobs = new ResourcelessJobRepository();
            Step step = new StepBuilder("orders", jobs)
                    .<Order, Order>chunk(Inserts.BATCH_ROWS)
                    .reader(reader)
                    .writer(writer)
                    .transactionManager(new JdbcTransactionManager(pool))
                    .build();
            JobParameters none = new JobParameters();
            JobExecution run =
                    jobs.createJobExecution(jobs.createJobInstance("load", none), none, new ExecutionContext());
            new JobBuilder("load", jobs).start(step).build().execute(run);
            if (run.getStatus() != BatchStatus.COMPLETED) {
                throw new IllegalStateException("Spring Batch failed: " + run.getAllFailureExceptions());
            }
        }
    }

    private static Order order(FieldSet line) {
        @Nullable String[] fields = line.getValues();
        String created = text(fields, 2);
        String note = text(fields, 9);
        return new Order(
                Long.parseLong(text(fields, 0)),
                date(text(fields, 1)),
                date(created).atTime(pair(created, 11), pair(created, 14), pair(created, 17)),
                text(fields, 3),
                text(fields, 4),
                text(fields, 5),
                Integer.parseInt(text(fields, 6)),
                new BigDecimal(text(fields, 7)),
                text(fields, 8).equals("true"),
                note.isEmpty() ? null : note);
    }

    private static String text(@Nullable String[] fields, int position) {
        return Objects.requireNonNullElse(fields[position], "");
    }

    /** By position, so that the peer is not charged for the JDK's slow general parser. */
    private static LocalDate date(String iso) {
        return LocalDate.of(100 * pair(iso, 0) + pair(iso, 2), pair(iso, 5), pair(iso, 8));
    }

    private static int pair(String digits, int at) {
        return Integer.parseInt(digits, at, at + 2, 10);
    }
}
