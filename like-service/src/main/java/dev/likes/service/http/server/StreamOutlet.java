package dev.likes.service.http.server;

import dev.likes.service.feeds.live.Outlet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Invocable.InvocationType;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;

/** A reply of server-sent events. */
final class StreamOutlet implements Outlet {

    private static final int PLAIN_BYTES = 10_000;

    /** With TLS a connection has more buffers. */
    private static final int SECURE_BYTES = 100_000;

    private final Response response;
    private final Callback done;

    /** Null over HTTP/2, where other requests share it. */
    private final @Nullable EndPoint socket;

    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private final Callback written =
            Callback.from(InvocationType.NON_BLOCKING, () -> this.drained = true, failure -> close());
    private volatile boolean drained = true;

    StreamOutlet(Request request, Response response, Callback done) {
        this.response = response;
        this.done = done;
        var connection = request.getConnectionMetaData();
        this.socket = connection.getHttpVersion() == HttpVersion.HTTP_2
                ? null
                : connection.getConnection().getEndPoint();
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, MediaType.TEXT_EVENT_STREAM_VALUE);
        // Tells nginx to pass each event on at once.
        response.getHeaders().put("X-Accel-Buffering", "no");
        request.addIdleTimeoutListener(timeout -> false);
        request.addFailureListener(failure -> close());
        if (socket != null) {
            // The body then ends with the connection, and needs no chunks.
            response.getHeaders().put(HttpHeader.CONNECTION, "close");
            awaitHangUp(socket);
        }
    }

    static long bytesOf(Request request) {
        return (request.isSecure() ? SECURE_BYTES : PLAIN_BYTES) + 2L * UnfinishedHeads.bytesOfHead(request);
    }

    @Override
    public synchronized void write(byte[] bytes) {
        if (!closed.isDone()) {
            drained = false;
            response.write(false, ByteBuffer.wrap(bytes), written);
        }
    }

    @Override
    public boolean isDrained() {
        return drained;
    }

    @Override
    public CompletableFuture<?> closed() {
        return closed;
    }

    @Override
    public void close() {
        synchronized (this) {
            if (!closed.complete(true)) {
                return;
            }
        }
        if (socket != null) {
            socket.close();
        }
        if (socket == null && drained) {
            response.write(true, null, done);
        } else {
            done.failed(new EofException("The stream has ended"));
        }
    }

    /** Jetty reads nothing while it answers, so it would learn that the reader has left only from a later write. */
    private void awaitHangUp(EndPoint endPoint) {
        endPoint.tryFillInterested(Callback.from(
                InvocationType.NON_BLOCKING,
                () -> {
                    try {
                        if (endPoint.fill(BufferUtil.allocate(1)) == 0) {
                            awaitHangUp(endPoint);
                            return;
                        }
                    } catch (IOException reset) {
                        // That is a hang-up too.
                    }
                    close();
                },
                failure -> close()));
    }
}
