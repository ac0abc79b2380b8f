package dev.likes.service.web.outlets;

import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.function.Consumer;
import org.springframework.http.HttpHeaders;

/** Turns a request into an {@link Outlet}. */
public final class Outlets {

    private static final int PLAIN_BYTES = 10_000;

    /** With TLS a connection has more buffers, and with HTTP/2 the request keeps its own. */
    private static final int OTHER_BYTES = 100_000;

    private Outlets() {}

    /** About what this request's outlet takes of the heap. */
    public static int bytesOf(HttpServletRequest request) {
        return isHttp1(request) && !request.getServletConnection().isSecure() ? PLAIN_BYTES : OTHER_BYTES;
    }

    /**
     * Sends the response's headers. The outlet is ready only after the request's thread has left the route.
     *
     * @param closed runs when it has ended, for any reason
     */
    public static void open(
            HttpServletRequest request,
            HttpServletResponse response,
            String contentType,
            Consumer<Outlet> ready,
            Runnable closed)
            throws IOException, ServletException {
        if (!isHttp1(request)) {
            response.setContentType(contentType);
            AsyncOutlet.open(request.startAsync(), ready, closed);
            return;
        }
        // Tomcat cannot hand over a connection on which it has waited for a body.
        if (request.getDispatcherType() != DispatcherType.REQUEST
                || request.getContentLengthLong() > 0
                || request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null) {
            throw new Refusal(Reason.INVALID_REQUEST, "A request for a stream cannot have a body");
        }
        response.setContentType(contentType);
        // The body then ends with the connection, and needs no chunks.
        response.setHeader(HttpHeaders.CONNECTION, "close");
        response.flushBuffer();
        request.upgrade(SocketOutlet.class).reportTo(ready, closed);
    }

    private static boolean isHttp1(HttpServletRequest request) {
        return request.getProtocol().startsWith("HTTP/1");
    }
}
