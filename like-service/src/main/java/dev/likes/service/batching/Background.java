package dev.likes.service.batching;

import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import java.time.Duration;
import java.util.concurrent.LinkedBlockingQueue;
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

    /** At most this many threads, which end when they are idle. Further tasks wait. */
    public static ThreadPoolExecutor pool(String name, int size) {
        var pool = new ThreadPoolExecutor(size, size, 30, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), threads(name));
        pool.allowCoreThreadTimeOut(true);
        return pool;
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
    static void report(Error error) {
        Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), error);
    }

    static Refusal interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new Refusal(Reason.RECOVERING, "The service is stopping; repeat the request", cause);
    }
}
