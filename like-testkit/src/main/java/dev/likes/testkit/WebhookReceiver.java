package dev.likes.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Somebody's webhook endpoint on loopback. It notes every request, and can misbehave. Its port stays the same over restarts. */
public final class WebhookReceiver implements AutoCloseable {

    /** Where {@link Answer#REDIRECT} points, on this same receiver. */
    private static final String ELSEWHERE = "/elsewhere";

    private static final JsonMapper JSON = new JsonMapper();

    /** As in the verifiers of Standard Webhooks. */
    private static final Duration TOLERANCE = Duration.ofMinutes(5);

    private final int port = Ports.free();
    private final byte[] key = new byte[24];
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Post> posts = new ArrayList<>();
    private Answer answer = Answer.CONFIRM;
    private int mostBytes = Integer.MAX_VALUE;
    private volatile HttpServer server;

    /** What the receiver does with a request. */
    public enum Answer {
        CONFIRM(204),
        FAIL(500),
        REDIRECT(307),
        GONE(410),
        TOO_LARGE(413),
        /** With {@code Retry-After: 120}. */
        SLOW_DOWN(429),
        /** Says nothing until it is given another answer, and then drops the connection. */
        HANG(0),
        /** A 200 whose body never ends. */
        CONFIRM_ENDLESSLY(200),
        /** A 500 whose body never ends. */
        FAIL_ENDLESSLY(500);

        private final int status;

        Answer(int status) {
            this.status = status;
        }
    }

    /** One request. {@code signed} says that its signature is right, and its timestamp recent. */
    public record Post(String path, String id, boolean signed, String contentType, String body, Answer answer) {

        public boolean confirmed() {
            return answer.status / 100 == 2;
        }

        public List<JsonNode> entries() {
            return JSON.readTree(body).valueStream().toList();
        }
    }

    public WebhookReceiver() {
        new SecureRandom().nextBytes(key);
        server = listen();
    }

    public String url() {
        return "http://" + Ports.HOST + ":" + port + "/counts";
    }

    public String secret() {
        return "whsec_" + Base64.getEncoder().encodeToString(key);
    }

    /** The settings, each as {@code name=value}, that make it the service's webhook of that name. */
    public List<String> settings(String name) {
        return List.of("likes.webhooks." + name + ".url=" + url(), "likes.webhooks." + name + ".secret=" + secret());
    }

    public synchronized void answer(Answer next) {
        answer = next;
        notifyAll();
    }

    /** From now on, a larger body gets a 413. */
    public synchronized void limitBodies(int bytes) {
        mostBytes = bytes;
    }

    /** Every request so far, in order of arrival. */
    public synchronized List<Post> posts() {
        return List.copyOf(posts);
    }

    /** The same, and forgets them. */
    public synchronized List<Post> takePosts() {
        List<Post> taken = posts();
        posts.clear();
        return taken;
    }

    /** The requests that it answered with a 2xx. */
    public List<Post> confirmed() {
        return posts().stream().filter(Post::confirmed).toList();
    }

    /** Breaks its connections, and refuses new ones until {@link #restart}. */
    public void kill() {
        server.stop(0);
    }

    public void restart() {
        server = listen();
    }

    @Override
    public void close() {
        kill();
        threads.shutdownNow();
    }

    private HttpServer listen() {
        HttpServer started = Waiting.unchecked(
                () -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0));
        started.setExecutor(threads);
        started.createContext("/", this::receive);
        started.start();
        return started;
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            Answer given = note(exchange, new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            switch (given) {
                case CONFIRM, FAIL, GONE, TOO_LARGE -> exchange.sendResponseHeaders(given.status, -1);
                case SLOW_DOWN -> {
                    exchange.getResponseHeaders().add("Retry-After", "120");
                    exchange.sendResponseHeaders(given.status, -1);
                }
                case REDIRECT -> {
                    exchange.getResponseHeaders().add("Location", ELSEWHERE);
                    exchange.sendResponseHeaders(given.status, -1);
                }
                case HANG -> hang();
                case CONFIRM_ENDLESSLY, FAIL_ENDLESSLY -> {
                    exchange.sendResponseHeaders(given.status, 0);
                    while (!threads.isShutdown()) {
                        exchange.getResponseBody().write(new byte[16_384]);
                        Thread.sleep(10);
                    }
                }
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized Answer note(HttpExchange exchange, String body) {
        Answer given = body.length() > mostBytes ? Answer.TOO_LARGE : answer;
        posts.add(new Post(
                exchange.getRequestURI().toString(),
                header(exchange, "webhook-id"),
                isSigned(exchange, body),
                header(exchange, "Content-Type"),
                body,
                given));
        return given;
    }

    private synchronized void hang() throws InterruptedException {
        while (answer == Answer.HANG) {
            wait();
        }
    }

    /** Worked out from the specification, without the service's code. */
    private boolean isSigned(HttpExchange exchange, String body) {
        String timestamp = header(exchange, "webhook-timestamp");
        if (!timestamp.matches("\\d{1,12}")
                || Math.abs(Instant.now().getEpochSecond() - Long.parseLong(timestamp)) > TOLERANCE.toSeconds()) {
            return false;
        }
        byte[] expected = Waiting.unchecked(() -> {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
            return mac.doFinal((header(exchange, "webhook-id") + "." + timestamp + "." + body).getBytes(UTF_8));
        });
        return List.of(header(exchange, "webhook-signature").split(" ", -1))
                .contains("v1," + Base64.getEncoder().encodeToString(expected));
    }

    private static String header(HttpExchange exchange, String name) {
        return requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
    }
}
