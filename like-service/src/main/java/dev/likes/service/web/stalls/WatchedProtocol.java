package dev.likes.service.web.stalls;

import org.apache.coyote.Processor;
import org.apache.coyote.http11.Http11NioProtocol;

/** Tomcat's HTTP/1.1, with its stalled clients bounded. Tomcat makes it from its class name. */
public final class WatchedProtocol extends Http11NioProtocol {

    /**
     * A request with this attribute is never dropped to make room. Whoever sets it must bound such requests. Tomcat
     * passes only attributes with its own prefix down to the protocol.
     */
    public static final String SPARED = "org.apache.tomcat.likes.spared";

    /** About a third of Tomcat's 200. */
    private static final int STALLED_THREADS = 64;

    private static final int HEAP_SHARE = 5;

    /** Left to itself, the kernel takes megabytes of a reply that nobody reads, and we would produce them all. */
    private static final int SEND_BUFFER_BYTES = 64 * 1024;

    /** Every connection has two of these, so Tomcat's 8 KB would be half of what a stream of live counts costs. */
    private static final int HEAP_BUFFER_BYTES = 4096;

    private final StalledClients stalled =
            new StalledClients(Runtime.getRuntime().maxMemory() / HEAP_SHARE, STALLED_THREADS);

    public WatchedProtocol() {
        super(new WatchedEndpoint());
        getEndpoint().getSocketProperties().setTxBufSize(SEND_BUFFER_BYTES);
        getEndpoint().getSocketProperties().setAppReadBufSize(HEAP_BUFFER_BYTES);
        getEndpoint().getSocketProperties().setAppWriteBufSize(HEAP_BUFFER_BYTES);
    }

    @Override
    protected Processor createProcessor() {
        return new WatchedProcessor(this, new UnreadBodies(getAdapter()), stalled);
    }
}
