package dev.likes.service.web.outlets;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.http.WebConnection;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.coyote.http11.upgrade.InternalHttpUpgradeHandler;
import org.apache.tomcat.util.net.AbstractEndpoint.Handler.SocketState;
import org.apache.tomcat.util.net.SSLSupport;
import org.apache.tomcat.util.net.SocketEvent;
import org.apache.tomcat.util.net.SocketWrapperBase;
import org.jspecify.annotations.Nullable;

/** An HTTP/1 connection that Tomcat has handed over. Tomcat makes it from its class, and goes on watching the socket. */
public final class SocketOutlet implements Outlet, InternalHttpUpgradeHandler {

    private Consumer<Outlet> ready = outlet -> {};
    private Runnable closed = () -> {};
    private @Nullable SocketWrapperBase<?> socket;

    private interface Sending {

        /** Returns whether nothing is held. */
        boolean on(SocketWrapperBase<?> socket) throws IOException;
    }

    void reportTo(Consumer<Outlet> whenReady, Runnable whenClosed) {
        this.ready = whenReady;
        this.closed = whenClosed;
    }

    @Override
    public void write(byte[] bytes) {
        send(open -> {
            open.write(false, bytes, 0, bytes.length);
            return !open.flush(false);
        });
    }

    @Override
    public boolean flush() {
        return send(open -> !open.flush(false));
    }

    @Override
    public boolean isOpen() {
        return !requireNonNull(socket).isClosed();
    }

    @Override
    public void close() {
        send(open -> {
            open.close();
            return true;
        });
        closed.run();
    }

    @Override
    public void setSocketWrapper(SocketWrapperBase<?> wrapper) {
        this.socket = wrapper;
        wrapper.setReadTimeout(-1);
    }

    @Override
    public void init(WebConnection connection) {
        ready.accept(this);
    }

    /** The client has nothing more to say, so whatever it sends, its hanging up too, ends the stream. */
    @Override
    public SocketState upgradeDispatch(SocketEvent event) {
        try {
            return event == SocketEvent.OPEN_READ && requireNonNull(socket).read(false, new byte[1], 0, 1) == 0
                    ? SocketState.UPGRADED
                    : SocketState.CLOSED;
        } catch (IOException hungUp) {
            return SocketState.CLOSED;
        }
    }

    @Override
    public void destroy() {
        closed.run();
    }

    @Override
    public void timeoutAsync(long now) {}

    @Override
    public void setSslSupport(SSLSupport support) {}

    @Override
    public void pause() {}

    /** Under the lock with which Tomcat closes a socket, as its channel then goes to another connection. */
    private boolean send(Sending sending) {
        SocketWrapperBase<?> open = requireNonNull(socket);
        open.getLock().lock();
        try {
            return !open.isClosed() && sending.on(open);
        } catch (IOException broken) {
            open.close();
            closed.run();
            return false;
        } finally {
            open.getLock().unlock();
        }
    }
}
