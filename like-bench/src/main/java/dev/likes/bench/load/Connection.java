package dev.likes.bench.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** A keep-alive connection, with one request under way at most. */
final class Connection {

    private static final String LENGTH = "\r\nContent-Length: ";
    private static final String LAST_CHUNK = "\r\n0\r\n\r\n";

    private final SocketChannel channel;
    private final ByteBuffer buffer;
    private String received = "";
    private @Nullable Request request;
    private long dueAt;

    /** What a read has brought. */
    enum Progress {
        INCOMPLETE,
        OK,
        FAILED
    }

    Connection(int port, Selector selector, ByteBuffer buffer) throws IOException {
        this.buffer = buffer;
        channel = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true)
                .configureBlocking(false)
                .register(selector, SelectionKey.OP_READ, this);
    }

    /** A request is far smaller than the socket's buffer, so one write takes it. */
    void send(Request next, long due) throws IOException {
        request = next;
        dueAt = due;
        received = "";
        write(next.text());
    }

    void sendRest() throws IOException {
        if (request != null) {
            write(request.later());
        }
    }

    Progress read() throws IOException {
        if (channel.read(buffer.clear()) < 0) {
            return end(false);
        }
        var bytes = new byte[buffer.flip().remaining()];
        buffer.get(bytes);
        received += new String(bytes, ISO_8859_1);
        return isWhole() ? end(received.startsWith("HTTP/1.1 200")) : Progress.INCOMPLETE;
    }

    long dueAt() {
        return dueAt;
    }

    void close() throws IOException {
        channel.close();
    }

    private void write(String text) throws IOException {
        channel.write(buffer.clear().put(text.getBytes(ISO_8859_1)).flip());
    }

    private boolean isWhole() {
        int headEnd = received.indexOf("\r\n\r\n");
        int lengthAt = received.indexOf(LENGTH) + LENGTH.length();
        if (headEnd < 0 || lengthAt < LENGTH.length()) {
            return received.endsWith(LAST_CHUNK);
        }
        return received.length()
                >= headEnd + 4 + Integer.parseInt(received, lengthAt, received.indexOf('\r', lengthAt), 10);
    }

    private Progress end(boolean ok) {
        requireNonNull(request, "The server closed an idle connection")
                .whenAnswered()
                .accept(ok);
        request = null;
        return ok ? Progress.OK : Progress.FAILED;
    }
}
