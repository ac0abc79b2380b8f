package dev.likes.testkit;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A small HTTP client with fixed headers. */
public final class Http {

    private static final JsonMapper JSON = new JsonMapper();
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(5))
            .executor(Runnable::run)
            .build();

    /** What every reply from an address must pass. */
    public static final Map<String, Consumer<Reply>> CHECKS = new ConcurrentHashMap<>();

    private final String baseUrl;
    private final Map<String, String> headers;

    public Http(String baseUrl) {
        this(baseUrl, Map.of());
    }

    private Http(String baseUrl, Map<String, String> headers) {
        this.baseUrl = baseUrl;
        this.headers = headers;
    }

    /** A response. */
    public record Reply(HttpResponse<String> response) {

        public int status() {
            return response.statusCode();
        }

        public String text() {
            return response.body();
        }

        public JsonNode json() {
            return JSON.readTree(text());
        }

        /** The header's value, or empty. */
        public String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        /** The body of a 200; anything else fails. */
        public JsonNode ok() {
            if (status() != 200) {
                throw new AssertionError(response.request() + " gave " + status() + " " + text());
            }
            return json();
        }
    }

    public String baseUrl() {
        return baseUrl;
    }

    public Http with(String header, Object value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value.toString());
        return new Http(baseUrl, more);
    }

    public Reply get(String path) {
        return send("GET", path);
    }

    public Reply post(String path) {
        return send("POST", path);
    }

    public Reply send(String method, String path) {
        return send(method, path, HttpRequest.BodyPublishers.noBody());
    }

    public Reply sendJson(String method, String path, String json) {
        return with("Content-Type", "application/json").send(method, path, HttpRequest.BodyPublishers.ofString(json));
    }

    public Reply send(String method, String path, HttpRequest.BodyPublisher body) {
        var reply = new Reply(exchange(method, path, body, HttpResponse.BodyHandlers.ofString()));
        CHECKS.getOrDefault(baseUrl, unchecked -> {}).accept(reply);
        return reply;
    }

    public <T> HttpResponse<T> exchange(
            String method, String path, HttpRequest.BodyPublisher body, HttpResponse.BodyHandler<T> handler) {
        var request = HttpRequest.newBuilder(URI.create(baseUrl + path))
                .method(method, body)
                .timeout(Duration.ofMinutes(30));
        headers.forEach(request::header);
        return Waiting.unchecked(() -> CLIENT.send(request.build(), handler));
    }
}
