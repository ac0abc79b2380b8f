package dev.likes.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.likes.testkit.Waiting;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What leaves the client: Feign treats braces, percent signs and slashes as its own, and must not change an id. */
class TextRequestsTest {

    private record Sent(String path, List<String> users, List<String> tokens) {}

    private final List<Sent> sent = new CopyOnWriteArrayList<>();
    private final HttpServer server = recorder();
    private final TextLikeClient client = new LikeClient(LikeClientSettings.of(
                    "http://127.0.0.1:" + server.getAddress().getPort(), "token"))
            .text();

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/posts/中文 1", "a%41", "100%", "a+b*c~", "a;b?c#d", "{type}", "..", "👍"})
    void anIdGoesInTheQueryAndIsEncodedOnce(String id) {
        client.purgeItem("page", id);
        String[] parts = sent.get(0).path().split("=", -1);
        assertThat(parts).hasSize(2).startsWith("/api/v1/likes/page/-/users?bizId");
        assertThat(parts[1]).matches("[\\w%.-]+");
        assertThat(URLDecoder.decode(parts[1], UTF_8)).isEqualTo(id);
    }

    @Test
    void theLongestIdsAreAskedAboutInBodiesThatFit() {
        client.counts(
                "page",
                IntStream.range(0, 1000).mapToObj(i -> i + "x".repeat(2040)).toList());
        assertThat(sent).hasSizeGreaterThanOrEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"auth0|5f7c", "{f81d4fae-7dec}", "{a}", "a{", "{a:[}", "{}", "a, b", "%41", "\"a\""})
    void aUsersIdArrivesAsItWasGiven(String id) {
        client.counts("page", List.of("a"));
        client.statuses("page", id, List.of("a"));
        assertThat(sent).extracting(Sent::users).containsExactly(null, List.of(id));
    }

    @Test
    void aCustomizersInterceptorHasTheLastWordOnTheTokenAndTheUser() {
        new LikeClient(
                        LikeClientSettings.of(
                                "http://127.0.0.1:" + server.getAddress().getPort(), "token"),
                        feign -> feign.requestInterceptor(request -> request.removeHeader("X-User-Id")
                                .header("X-User-Id", "8")
                                .removeHeader("X-Service-Token")
                                .header("X-Service-Token", "newer")))
                .liked("page", 7, List.of(1L));
        assertThat(sent).containsExactly(new Sent("/api/v1/likes/page/query", List.of("8"), List.of("newer")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " a", "a ", "é", "a\nb"})
    void aUsersIdThatAHeaderWouldChangeIsNotSent(String id) {
        assertThatThrownBy(() -> client.like("page", "a", id)).isInstanceOf(LikeServiceException.InvalidRequest.class);
        assertThat(sent).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\uD83D"})
    void anIdThatAnAddressWouldChangeIsNotSent(String id) {
        assertThatThrownBy(() -> client.purgeItem("page", id)).isInstanceOf(LikeServiceException.InvalidRequest.class);
        assertThat(sent).isEmpty();
    }

    private HttpServer recorder() {
        HttpServer recorder = Waiting.unchecked(
                () -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
        recorder.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            sent.add(new Sent(
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders().get("X-User-Id"),
                    exchange.getRequestHeaders().get("X-Service-Token")));
            byte[] body = "{\"items\":[],\"removed\":0}".getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        recorder.start();
        return recorder;
    }
}
