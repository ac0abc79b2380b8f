package dev.likes.service.web.outlets;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An unfinished request with non-blocking writes. It is for HTTP/2, whose connection other requests share. */
final class AsyncOutlet implements Outlet, WriteListener, AsyncListener {

    private final AsyncContext exchange;
    private final ServletOutputStream body;
    private final Runnable closed;
    private @Nullable Consumer<Outlet> ready;
    private boolean open = true;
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
    public synchronized void write(byte[] bytes) {
        try {
            if (open) {
                body.write(bytes);
                unflushed = true;
                flush();
            }
        } catch (IOException | IllegalStateException broken) {
            close();
        }
    }

    @Override
    public synchronized boolean flush() {
        try {
            if (open && unflushed && body.isReady()) {
                unflushed = false;
                body.flush();
            }
            return open && !unflushed && body.isReady();
        } catch (IOException | IllegalStateException broken) {
            close();
            return false;
        }
    }

    @Override
    public synchronized boolean isOpen() {
        return open;
    }

    @Override
    public synchronized void close() {
        if (open) {
            end();
            try {
                exchange.complete();
            } catch (IllegalStateException endedByTomcat) {
                // After an error, it completes the request itself.
            }
        }
    }

    @Override
    public synchronized void onWritePossible() {
        Consumer<Outlet> first = ready;
        ready = null;
        if (first != null) {
            first.accept(this);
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

    @Override
    public void onComplete(AsyncEvent event) {
        end();
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}

    private synchronized void end() {
        open = false;
        closed.run();
    }
}
