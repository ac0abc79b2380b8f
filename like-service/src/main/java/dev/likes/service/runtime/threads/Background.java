package dev.likes.service.runtime.threads;

import dev.likes.service.model.failure.Refusal;
import java.time.Duration;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Threads for work that callers wait for, or that runs by itself. All are daemons: shutdown does not wait on a hung server. */
public final class Background {

    private Background() {}

    public static ThreadFactory threads(String name) {
        var factory = new CustomizableThreadFactory(name + "-");
        factory.setDaemon(true);
        return factory;
    }

    /** At most this many threads. One is started only while none is idle, and ends after 30 s without work. Further tasks wait. */
    public static ThreadPoolExecutor pool(String name, int size) {
        var waiting = new LinkedTransferQueue<Runnable>() {
            @Override
            public boolean offer(Runnable task) {
                return tryTransfer(task);
            }
        };
        return new ThreadPoolExecutor(
                0, size, 30, TimeUnit.SECONDS, waiting, threads(name), (task, full) -> waiting.put(task));
    }

    /** Pauses the calling thread. An interrupt, which only shutdown sends, ends the work. */
    public static void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    /** A future would keep an error, such as running out of memory, to itself. */
    public static void report(Error error) {
        Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), error);
    }

    static Refusal interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return Refusal.stopping(cause);
    }
}
