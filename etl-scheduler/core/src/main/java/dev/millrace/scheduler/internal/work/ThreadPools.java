package dev.millrace.scheduler.internal.work;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** A running scheduler's threads. They are made as they are needed. */
public final class ThreadPools implements Threads {
    private final ExecutorService tasks = Executors.newCachedThreadPool(named("task"));
    private final ExecutorService callbacks = Executors.newSingleThreadExecutor(named("callback"));
    private final ScheduledThreadPoolExecutor timers =
            new ScheduledThreadPoolExecutor(1, named("timer"), new ThreadPoolExecutor.DiscardPolicy());

    public ThreadPools() {
        timers.setRemoveOnCancelPolicy(true);
    }

    /** Of daemons, so that code which ignores its interrupt cannot keep the process alive. */
    public static ThreadFactory named(String job) {
        AtomicInteger count = new AtomicInteger();
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        return work -> {
            Thread thread = new Thread(work, "millrace-" + job + "-" + count.incrementAndGet());
            thread.setDaemon(true);
            thread.setContextClassLoader(loader);
            return thread;
        };
    }

    @Override
    public void runTask(Runnable task) {
        tasks.execute(task);
    }

    @Override
    public void runCallback(Runnable callback) {
        callbacks.execute(callback);
    }

    @Override
    public Runnable after(Duration delay, Runnable action) {
        Future<?> timer = timers.schedule(action, TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS);
        return () -> timer.cancel(false);
    }

    /** Lets the callbacks that are due run for a while, and ends the threads. */
    public void end(Duration patience) throws InterruptedException {
        List<ExecutorService> all = List.of(tasks, callbacks, timers);
        try {
            callbacks.shutdown();
            callbacks.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS);
        } finally {
            all.forEach(ExecutorService::shutdownNow);
        }
        for (ExecutorService pool : all) {
            pool.awaitTermination(1, TimeUnit.SECONDS);
        }
    }
}
