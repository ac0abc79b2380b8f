package dev.likes.service.http.server;

import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/**
 * Jetty's threads. After a reply that another thread has written, Jetty wakes one of them only to listen for the connection's
 * next request, which takes a sixth of the service's time for a like. That step never blocks, so here the thread that has replied takes it.
 */
public final class ServerThreads extends QueuedThreadPool {
    private static final ThreadLocal<Boolean> REPLYING = ThreadLocal.withInitial(() -> false);

    /** With the sizes that Spring Boot's settings have given its own pool. */
    public ServerThreads(QueuedThreadPool configured) {
        super(configured.getMaxThreads(), configured.getMinThreads(), configured.getIdleTimeout());
    }

    static void reply(Runnable write) {
        REPLYING.set(true);
        try {
            write.run();
        } finally {
            REPLYING.set(false);
        }
    }

    @Override
    public void execute(Runnable job) {
        if (job instanceof Connection && REPLYING.get()) {
            REPLYING.set(false);
            job.run();
        } else {
            super.execute(job);
        }
    }
}
