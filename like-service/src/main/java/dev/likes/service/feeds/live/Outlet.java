package dev.likes.service.feeds.live;

import java.util.concurrent.CompletableFuture;

/** The body of a reply, written without a thread that waits. Any thread may call it. */
public interface Outlet {

    /** Only while it is drained. */
    void write(byte[] bytes);

    /** Whether the connection has taken all that was written. */
    boolean isDrained();

    /** Completes when it has ended, for any reason. */
    CompletableFuture<?> closed();

    void close();
}
