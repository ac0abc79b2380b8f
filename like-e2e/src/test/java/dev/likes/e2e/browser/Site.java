package dev.likes.e2e.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import dev.likes.testkit.Waiting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Somebody's web site on loopback: a few files, and a gateway to like-service if it is given one. */
final class Site implements AutoCloseable {

    private final HttpServer server =
            Waiting.unchecked(() -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, File> files = new ConcurrentHashMap<>();

    private record File(String type, String text) {}

    Site() {
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            File file = files.get(exchange.getRequestURI().getPath());
            if (file == null) {
                reply(exchange, 404, new byte[0]);
            } else {
                exchange.getResponseHeaders().add("Content-Type", file.type() + ";charset=utf-8");
                reply(exchange, 200, file.text().getBytes(UTF_8));
            }
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Returns the file's address. */
    String serve(String path, String type, String text) {
        files.put(path, new File(type, text));
        return url() + path;
    }

    /** A route of the site's own, which passes a click on to like-service as this user. */
    void takeClicks(String path, Http asUser) {
        server.createContext(path, exchange -> {
            var click = (ObjectNode) JsonMapper.shared().readTree(exchange.getRequestBody());
            Http.Reply reply = asUser.sendJson(
                    "POST", "/api/v1/likes/" + click.remove("bizType").stringValue(), click.toString());
            reply(exchange, reply.status(), reply.text().getBytes(UTF_8));
        });
    }

    /** Passes {@code /likes/…} on without that prefix, and names the user of the cookie {@code user} as a gateway does. */
    String proxy(Http service) {
        server.createContext("/likes/", exchange -> {
            Http onward = service;
            for (String name : List.of("Accept", "Content-Type", "Authorization", "X-Admin-Token")) {
                for (String value : exchange.getRequestHeaders().getOrDefault(name, List.of())) {
                    onward = onward.with(name, value);
                }
            }
            for (String cookie : exchange.getRequestHeaders().getOrDefault("Cookie", List.of())) {
                onward = onward.with("X-Service-Token", Deployment.GATEWAY_TOKEN)
                        .with("X-User-Id", cookie.substring("user=".length()));
            }
            HttpResponse<byte[]> response = onward.exchange(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().toString().substring("/likes".length()),
                    HttpRequest.BodyPublishers.ofByteArray(
                            exchange.getRequestBody().readAllBytes()),
                    HttpResponse.BodyHandlers.ofByteArray());
            for (String name : List.of("Content-Type", "Location", "Cache-Control", "Content-Security-Policy")) {
                response.headers()
                        .firstValue(name)
                        .ifPresent(value -> exchange.getResponseHeaders().add(name, value));
            }
            reply(exchange, response.statusCode(), response.body());
        });
        return url() + "/likes";
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private static void reply(HttpExchange exchange, int status, byte[] body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
