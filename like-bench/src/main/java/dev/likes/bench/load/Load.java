package dev.likes.bench.load;

import dev.likes.testkit.Waiting;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** One run against one port. */
public final class Load {

    public static final int CONNECTIONS = 64;

    private final int port;
    private final Selector selector;
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 16);
    private final Deque<Connection> idle = new ArrayDeque<>();
    private final Deque<Connection> halfSent = new ArrayDeque<>();
    private final Replies replies = new Replies();

    private Load(int port, Selector selector) {
        this.port = port;
        this.selector = selector;
    }

    /** Each connection sends its next request as soon as it has the last one's reply. */
    public static Replies flatOut(int port, Supplier<Request> requests, BooleanSupplier goOn) {
        return atRate(port, Double.POSITIVE_INFINITY, requests, goOn);
    }

    /**
     * Requests fall due at a fixed rate, in steps of a millisecond. Latency runs from then, so the wait for a free
     * connection counts, and a stall cannot hide the requests that it held up.
     */
    public static Replies atRate(int port, double perSecond, Supplier<Request> requests, BooleanSupplier goOn) {
        return Waiting.unchecked(() -> {
            try (var selector = Selector.open()) {
                return new Load(port, selector).run(perSecond, requests, goOn);
            }
        });
    }

    private Replies run(double perSecond, Supplier<Request> requests, BooleanSupplier goOn) throws IOException {
        while (idle.size() < CONNECTIONS) {
            idle.add(new Connection(port, selector, buffer));
        }
        boolean paced = Double.isFinite(perSecond);
        long start = System.nanoTime();
        long end = Long.MAX_VALUE;
        for (long sent = 0; ; ) {
            long now = System.nanoTime();
            end = end == Long.MAX_VALUE && !goOn.getAsBoolean() ? now : end;
            long due = paced ? start + ((long) (sent * 1000 / perSecond)) * 1_000_000 : now;
            if (due >= end && idle.size() == CONNECTIONS) {
                break;
            } else if (due <= now && due < end && !idle.isEmpty()) {
                send(idle.remove(), requests.get(), due);
                sent++;
            } else {
                receive();
            }
        }
        for (Connection connection : idle) {
            connection.close();
        }
        return replies;
    }

    private void send(Connection connection, Request request, long due) throws IOException {
        connection.send(request, due);
        if (!request.later().isEmpty()) {
            halfSent.add(connection);
        }
    }

    private void receive() throws IOException {
        while (!halfSent.isEmpty()) {
            halfSent.remove().sendRest();
        }
        selector.select(1);
        for (SelectionKey key : selector.selectedKeys()) {
            var connection = (Connection) key.attachment();
            Connection.Progress progress = connection.read();
            if (progress != Connection.Progress.INCOMPLETE) {
                replies.add(
                        connection.dueAt(), System.nanoTime() - connection.dueAt(), progress == Connection.Progress.OK);
                idle.add(progress == Connection.Progress.OK ? connection : replace(connection));
            }
        }
        selector.selectedKeys().clear();
    }

    /** A server may close the connection after an error. */
    private Connection replace(Connection failed) throws IOException {
        failed.close();
        return new Connection(port, selector, buffer);
    }
}
