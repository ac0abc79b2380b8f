package dev.likes.service.runtime.launch;

import static java.nio.charset.StandardCharsets.US_ASCII;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Ends the process once it has run out of memory, so that a supervisor can replace it. It might otherwise live on without
 * the threads that died. A jar cannot set the JVM's own option for this. Jetty, Netty and Spring catch the error and log
 * it, so this watches the log as well as the threads.
 */
public final class OutOfMemory extends UnsynchronizedAppenderBase<ILoggingEvent> {

    private static final byte[] LAST_WORDS = "like-service has run out of memory, and exits\n".getBytes(US_ASCII);
    /** As with -XX:+ExitOnOutOfMemoryError. */
    private static final int EXIT_STATUS = 3;

    private static final int MOST_CAUSES = 20;

    private OutOfMemory() {}

    public static void exitFromNowOn() {
        var watch = new OutOfMemory();
        watch.start();
        ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).addAppender(watch);
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            exitOn(failure);
            LoggerFactory.getLogger(OutOfMemory.class).error("The thread {} has died", thread.getName(), failure);
        });
    }

    @Override
    protected void append(ILoggingEvent line) {
        exitOn(line.getThrowableProxy() instanceof ThrowableProxy logged ? logged.getThrowable() : null);
    }

    private static void exitOn(@Nullable Throwable failure) {
        for (int depth = 0; failure != null && depth < MOST_CAUSES; depth++, failure = failure.getCause()) {
            if (failure instanceof OutOfMemoryError) {
                System.err.write(LAST_WORDS, 0, LAST_WORDS.length);
                Runtime.getRuntime().halt(EXIT_STATUS);
            }
        }
    }
}
