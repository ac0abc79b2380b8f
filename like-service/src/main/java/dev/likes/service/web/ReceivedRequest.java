package dev.likes.service.web;

import dev.likes.service.failure.Refusal;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.ByteArrayInputStream;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A request whose body is in memory; or one without a usable body, which a route learns when it asks for it. */
final class ReceivedRequest extends HttpServletRequestWrapper {

    /** A piece is let go once it has been read. */
    private final Queue<ByteArrayInputStream> pieces = new ArrayDeque<>();

    private @Nullable Refusal refusal;

    ReceivedRequest(HttpServletRequest request) {
        super(request);
    }

    static ReceivedRequest of(HttpServletRequest request, byte[] body) {
        var received = new ReceivedRequest(request);
        received.append(body);
        return received;
    }

    static ReceivedRequest refused(HttpServletRequest request, Refusal why) {
        var received = new ReceivedRequest(request);
        received.refuse(why);
        return received;
    }

    void append(byte[] piece) {
        pieces.add(new ByteArrayInputStream(piece));
    }

    void refuse(Refusal why) {
        pieces.clear();
        refusal = why;
    }

    @Override
    public ServletInputStream getInputStream() {
        if (refusal != null) {
            throw refusal;
        }
        return new ServletInputStream() {
            @Override
            public int read() {
                return isFinished() ? -1 : pieces.element().read();
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                return isFinished() ? -1 : pieces.element().read(buffer, offset, length);
            }

            @Override
            public boolean isFinished() {
                while (!pieces.isEmpty() && pieces.element().available() == 0) {
                    pieces.remove();
                }
                return pieces.isEmpty();
            }

            @Override
            public boolean isReady() {
                return true;
            }

            @Override
            public void setReadListener(ReadListener listener) {
                throw new IllegalStateException("The body has been received already");
            }
        };
    }
}
