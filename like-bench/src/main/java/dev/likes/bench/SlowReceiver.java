package dev.likes.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.likes.testkit.Ports;
import dev.likes.testkit.Waiting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.util.StringUtils;

/** A webhook's receiver that takes 20 ms for each message, and counts the entries. */
final class SlowReceiver implements AutoCloseable {

    private static final Duration WORK = Duration.ofMillis(20);

    private final HttpServer server =
            Waiting.unchecked(() -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
    private final Map<String, Integer> entriesByMessage = new ConcurrentHashMap<>();
    private volatile CompletableFuture<Boolean> gate = CompletableFuture.completedFuture(true);
    private volatile long lastAnswerAt;

    SlowReceiver() {
        server.createContext("/", this::receive);
        server.start();
    }

    String url() {
        return "http://" + Ports.HOST + ":" + server.getAddress().getPort() + "/";
    }

    /** Counts from nothing again, and answers no message until {@link #release}. */
    void hold() {
        gate = new CompletableFuture<>();
        entriesByMessage.clear();
    }

    void release() {
        gate.complete(true);
    }

    int entries() {
        return entriesByMessage.values().stream().mapToInt(Integer::intValue).sum();
    }

    /** By {@code System.nanoTime}. */
    long lastAnswerAt() {
        return lastAnswerAt;
    }

    @Override
    public void close() {
        release();
        server.stop(0);
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), US_ASCII);
            gate.join();
            Waiting.pause(WORK);
            lastAnswerAt = System.nanoTime();
            entriesByMessage.put(
                    String.valueOf(exchange.getRequestHeaders().getFirst("webhook-id")),
                    StringUtils.countOccurrencesOf(body, "\"bizId\""));
            exchange.sendResponseHeaders(204, -1);
        }
    }
}
