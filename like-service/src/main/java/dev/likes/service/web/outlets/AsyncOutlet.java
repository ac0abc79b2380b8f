package dev.likes.service.web.outlets;

import dev.likes.service.batching.Background;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An unfinished request with non-blocking writes. It is for HTTP/2, whose connection other requests share. There
 * Tomcat can still block for seconds on a full connection, so the writing is done on other threads.
 */
final class AsyncOutlet implements Outlet, WriteListener, AsyncListener {

    private static final Executor WRITERS = Background.pool("stream-write", 16);

    private final AsyncContext exchange;
    private final ServletOutputStream body;
    private final Runnable closed;
    private @Nullable Consumer<Outlet> ready;
    private volatile boolean open = true;

    /** From a write until Tomcat can take the next. */
    private volatile boolean busy;

    private byte @Nullable [] unwritten;
    private boolean unflushed;

    private AsyncOutlet(AsyncContext exchange, Consumer<Outlet> ready, Runnable closed) throws IOException {
        this.exchange = exchange;
        this.body = exchange.getResponse().getOutputStream();
        this.ready = ready;
        this.closed = closed;
    }

    static void open(AsyncContext exchange, Consumer<Outlet> ready, Runnable closed) throws IOException {
        var outlet = new AsyncOutlet(exchange, ready, closed);
        exchange.setTimeout(0);
        exchange.addListener(outlet);
        outlet.body.setWriteListener(outlet);
    }

    @Override
    public void write(byte[] bytes) {
        busy = true;
        WRITERS.execute(() -> send(bytes));
    }

    @Override
    public boolean flush() {
        return open && !busy;
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() {
        if (open) {
            end();
            WRITERS.execute(this::complete);
        }
    }

    @Override
    public synchronized void onWritePossible() {
        Consumer<Outlet> first = ready;
        ready = null;
        if (first != null) {
            first.accept(this);
        } else {
            goOn();
        }
    }

    @Override
    public void onError(Throwable failure) {
        close();
    }

    @Override
    public void onError(AsyncEvent event) {
        close();
    }

    @Override
    public void onTimeout(AsyncEvent event) {
        close();
    }

    /** It waits for a write that is under way, as Tomcat then gives the response to another request. */
    @Override
    public synchronized void onComplete(AsyncEvent event) {
        end();
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}

    private void end() {
        open = false;
        closed.run();
    }

    private synchronized void send(byte[] bytes) {
        unwritten = bytes;
        goOn();
    }

    /** Whenever Tomcat is not ready, it calls {@link #onWritePossible} later. */
    private void goOn() {
        try {
            while (open && body.isReady()) {
                if (unwritten != null) {
                    body.write(unwritten);
                    unwritten = null;
                    unflushed = true;
                } else if (unflushed) {
                    unflushed = false;
                    body.flush();
                } else {
                    busy = false;
                    return;
                }
            }
        } catch (IOException | IllegalStateException broken) {
            close();
        }
    }

    private synchronized void complete() {
        try {
            exchange.complete();
        } catch (IllegalStateException endedByTomcat) {
            // After an error, it completes the request itself.
        }
    }
}
