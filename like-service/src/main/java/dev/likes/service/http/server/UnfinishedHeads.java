package dev.likes.service.http.server;

import dev.likes.service.runtime.threads.Pools;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.server.Request;
import org.springframework.stereotype.Component;

/**
 * Counts the requests that have stalled within their headers among the {@link Stalls}. No handler sees those, so it looks ten
 * times a second for connections that have sent more than their requests account for.
 */
@Component
public final class UnfinishedHeads implements Connection.Listener {

    /** Parsed, a header of four bytes takes about a hundred. */
    private static final int HEAP_PER_BYTE = 24;

    /** So that the small errors of a busy connection do not add up to more. */
    private static final int MOST_BYTES = 16 * 1024;

    private final Map<Connection, Account> accounts = new ConcurrentHashMap<>();
    private final Stalls stalls;

    UnfinishedHeads(Stalls stalls, Pools pools) {
        this.stalls = stalls;
        pools.chores().every(Duration.ofMillis(100), () -> accounts.forEach(this::look));
    }

    private static final class Account {
        int requests;
        long explained;
        volatile long counted;
    }

    @Override
    public void onOpened(Connection connection) {
        if (connection instanceof ConnectionMetaData) {
            accounts.put(connection, new Account());
        }
    }

    @Override
    public void onClosed(Connection connection) {
        Account account = accounts.remove(connection);
        if (account != null && account.counted > 0) {
            // The selector would keep it, with all that it has parsed, until it has read the other ready sockets.
            connection.getEndPoint().setConnection(null);
        }
        stalls.end(connection);
    }

    /** As it would be sent in HTTP/1.1. */
    static int bytesOfHead(Request request) {
        int bytes = request.getMethod().length()
                + String.valueOf(request.getHttpURI().getPathQuery()).length()
                + "  HTTP/1.1\r\n\r\n".length();
        for (HttpField header : request.getHeaders()) {
            bytes += header.getName().length()
                    + String.valueOf(header.getValue()).length()
                    + ": \r\n".length();
        }
        return bytes;
    }

    /** The result is to be run when the request has ended. */
    Runnable begin(Request request) {
        Connection connection = request.getConnectionMetaData().getConnection();
        Account account = accounts.getOrDefault(connection, new Account());
        synchronized (account) {
            account.requests++;
            if (account.counted > 0) {
                account.counted = 0;
                stalls.end(connection);
            }
        }
        int head = bytesOfHead(request);
        return () -> {
            long body = Math.max(0, Request.getContentBytesRead(request));
            synchronized (account) {
                account.requests--;
                account.explained = Math.min(connection.getBytesIn(), account.explained + head + body);
            }
        };
    }

    private void look(Connection connection, Account account) {
        long unexplained;
        synchronized (account) {
            unexplained = Math.min(MOST_BYTES, connection.getBytesIn() - account.explained);
            if (account.requests > 0 || unexplained <= account.counted) {
                return;
            }
            account.counted = unexplained;
        }
        stalls.begin(
                connection,
                new Stalls.Hold(
                        HEAP_PER_BYTE * unexplained,
                        false,
                        () -> connection.getEndPoint().close()));
    }
}
