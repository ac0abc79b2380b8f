package dev.likes.service.runtime.threads;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Runs chores again and again, on up to six threads, until it is closed. A chore that fails is logged, and runs again. */
public final class Ticker implements Executor, AutoCloseable {
    private final ScheduledThreadPoolExecutor threads;
    private int chores;

    public Ticker(String name) {
        this.threads =
                new ScheduledThreadPoolExecutor(1, Background.threads(name), new ThreadPoolExecutor.DiscardPolicy());
    }

    /** The first run comes after one period. */
    public void every(Duration period, Runnable chore) {
        schedule(period, period, chore);
    }

    public void nowAndEvery(Duration period, Runnable chore) {
        schedule(Duration.ZERO, period, chore);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private synchronized void schedule(Duration delay, Duration period, Runnable chore) {
        threads.setCorePoolSize(Math.min(6, ++chores));
        Runnable reported = () -> {
            try {
                chore.run();
            } catch (RuntimeException failure) {
                if (!threads.isShutdown()) {
                    LoggerFactory.getLogger(Ticker.class).error("A chore has failed", failure);
                }
            } catch (Error error) {
                Background.report(error);
            }
        };
        threads.scheduleAtFixedRate(reported, delay.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Runs a task once. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public void after(Duration delay, Runnable task) {
        threads.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** With at most one chore, every task runs on the same thread. */
    @Override
    public void execute(Runnable task) {
        threads.execute(task);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
