package dev.likes.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/** A loopback port that leads to another. Like a name in DNS, it can be pointed elsewhere while open connections stay. */
public final class TcpProxy implements AutoCloseable {

    private final ServerSocket listener =
            Waiting.unchecked(() -> new ServerSocket(Ports.free(), 200, InetAddress.getLoopbackAddress()));
    private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
    private final AtomicReference<String> swallowAt = new AtomicReference<>("");
    private volatile int targetPort;
    private volatile Duration delay = Duration.ZERO;

    public TcpProxy(int targetPort) {
        this.targetPort = targetPort;
        inBackground(this::accept);
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Only new connections go there. */
    public void leadTo(int port) {
        targetPort = port;
    }

    /** Holds up whatever passes, in each direction, as a longer wire would. */
    public void delayBy(Duration time) {
        delay = time;
    }

    /** The next connection that carries this text goes silent for good: neither side learns that the other has closed it. */
    public void swallowNext(String text) {
        swallowAt.set(text);
    }

    public boolean hasSwallowed() {
        return swallowAt.compareAndSet("", "");
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket client : clients) {
            client.close();
        }
    }

    private void accept() throws IOException {
        while (!listener.isClosed()) {
            Socket client = listener.accept();
            clients.add(client);
            inBackground(() -> relay(client));
        }
    }

    private void relay(Socket client) throws IOException {
        try (client;
                var server = new Socket(InetAddress.getLoopbackAddress(), targetPort)) {
            inBackground(() -> copy(server, client));
            copy(client, server);
        } finally {
            clients.remove(client);
        }
    }

    private void copy(Socket from, Socket to) throws IOException {
        try (to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[64 * 1024];
            for (int size = from.getInputStream().read(buffer);
                    size >= 0;
                    size = from.getInputStream().read(buffer)) {
                if (!delay.isZero()) {
                    Waiting.pause(delay);
                }
                String text = requireNonNull(swallowAt.get());
                if (!text.isEmpty()
                        && new String(buffer, 0, size, UTF_8).contains(text)
                        && swallowAt.compareAndSet(text, "")) {
                    swallow(to);
                }
                to.getOutputStream().write(buffer, 0, size);
            }
        }
    }

    private void swallow(Socket unaware) {
        clients.add(unaware);
        while (!listener.isClosed()) {
            Waiting.pause(Duration.ofMillis(100));
        }
    }

    private interface SocketWork {
        void run() throws IOException;
    }

    private static void inBackground(SocketWork work) {
        var thread = new Thread(
                () -> {
                    try {
                        work.run();
                    } catch (IOException closed) {
                        // One side has gone, and the other learns of it by its own socket's end.
                    }
                },
                "tcp-proxy");
        thread.setDaemon(true);
        thread.start();
    }
}
