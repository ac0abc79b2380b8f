package dev.likes.service.http;

import static dev.likes.testkit.Waiting.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.likes.service.Instance;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;

/** A connection on which a test sends and reads only as much as it likes. */
final class Wire implements AutoCloseable {

    private final Socket socket = new Socket();

    Wire(Instance service) {
        URI address = URI.create(service.anonymous().baseUrl());
        unchecked(() -> {
            socket.setReceiveBufferSize(4096);
            socket.setSoTimeout(20_000);
            socket.setTcpNoDelay(true);
            socket.connect(new InetSocketAddress(address.getHost(), address.getPort()));
            return socket;
        });
    }

    /** Sends a request line and headers. */
    Wire head(String request, String... headers) {
        return send(request + " HTTP/1.1\r\nHost: likes\r\n" + String.join("\r\n", headers)
                + (headers.length > 0 ? "\r\n\r\n" : "\r\n"));
    }

    Wire send(String text) {
        return unchecked(() -> {
            socket.getOutputStream().write(text.getBytes(UTF_8));
            return this;
        });
    }

    void endOutput() throws IOException {
        socket.shutdownOutput();
    }

    /** What comes, up to and with this text. */
    String readThrough(String end) {
        return unchecked(() -> {
            var text = new StringBuilder();
            while (text.indexOf(end, Math.max(0, text.length() - end.length())) < 0) {
                int next = socket.getInputStream().read();
                if (next < 0) {
                    throw new AssertionError("The connection ended after: " + text);
                }
                text.append((char) next);
            }
            return text.toString();
        });
    }

    /** What comes until the service ends the connection. */
    String readAll() {
        return unchecked(() -> new String(socket.getInputStream().readAllBytes(), UTF_8));
    }

    @Override
    public void close() {
        unchecked(() -> {
            socket.close();
            return socket;
        });
    }
}
