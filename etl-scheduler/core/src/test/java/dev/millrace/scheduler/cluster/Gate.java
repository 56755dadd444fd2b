package dev.millrace.scheduler.cluster;

import dev.millrace.task.Attempt;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import java.util.concurrent.CountDownLatch;

/** A task whose first try waits until the test opens it. Its value is the number of its try. */
final class Gate implements Task {
    private final CountDownLatch entered = new CountDownLatch(1);
    private final CountDownLatch interrupted = new CountDownLatch(1);
    private final CountDownLatch opened = new CountDownLatch(1);
    private final boolean heedsInterrupts;

    private Gate(boolean heedsInterrupts) {
        this.heedsInterrupts = heedsInterrupts;
    }

    static Gate heedingInterrupts() {
        return new Gate(true);
    }

    static Gate ignoringInterrupts() {
        return new Gate(false);
    }

    @Override
    public Outcome execute(Attempt attempt) throws InterruptedException {
        entered.countDown();
        while (attempt.tryNumber() == 1 && opened.getCount() > 0) {
            try {
                opened.await();
            } catch (InterruptedException e) {
                interrupted.countDown();
                if (heedsInterrupts) {
                    throw e;
                }
            }
        }
        return Outcome.done(attempt.tryNumber());
    }

    void awaitEntry() {
        Waiting.until("the task begins", entered);
    }

    void awaitInterrupt() {
        Waiting.until("the task is interrupted", interrupted);
    }

    void open() {
        opened.countDown();
    }
}
