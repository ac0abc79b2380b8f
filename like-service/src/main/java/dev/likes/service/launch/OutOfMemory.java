package dev.likes.service.launch;

import static java.nio.charset.StandardCharsets.US_ASCII;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;

/**
 * Ends the process once it has run out of memory, so that a supervisor can replace it. It might otherwise live on without
 * the threads that died. A jar cannot set the JVM's own option for this. Tomcat, Netty and Spring catch the error and log
 * it, so this watches the log as well as the threads.
 */
public final class OutOfMemory extends TurboFilter {

    private static final byte[] LAST_WORDS = "like-service has run out of memory, and exits\n".getBytes(US_ASCII);
    /** As with -XX:+ExitOnOutOfMemoryError. */
    private static final int EXIT_STATUS = 3;

    private static final int MOST_CAUSES = 20;

    private OutOfMemory() {}

    public static void exitFromNowOn() {
        var watch = new OutOfMemory();
        watch.start();
        ((LoggerContext) LoggerFactory.getILoggerFactory()).addTurboFilter(watch);
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            exitOn(failure);
            LoggerFactory.getLogger(OutOfMemory.class).error("The thread {} has died", thread.getName(), failure);
        });
    }

    @Override
    public FilterReply decide(
            @Nullable Marker marker,
            Logger logger,
            Level level,
            @Nullable String format,
            Object @Nullable [] values,
            @Nullable Throwable failure) {
        exitOn(failure);
        return FilterReply.NEUTRAL;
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
