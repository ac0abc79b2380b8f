package dev.likes.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import dev.likes.testkit.Waiting;
import feign.Feign;
import feign.RequestInterceptor;
import feign.codec.ErrorDecoder;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.cloud.openfeign.FeignBuilderCustomizer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;

/** What leaves an application with Spring Cloud, and what it is told of failures. AdoptionTest has the real service. */
class LoadBalancedTest {

    private static final String TOKEN = "token-{with}-braces";
    private static final String INSTANCES = "--spring.cloud.discovery.client.simple.instances.like-service";

    private record Sent(int port, String path, Headers headers, String body) {}

    private record Reply(int status, String body) {}

    private final List<Sent> sent = new CopyOnWriteArrayList<>();
    private final Queue<Reply> refusals = new ConcurrentLinkedQueue<>();
    private final List<HttpServer> servers = List.of(recorder(), recorder());

    /** Its Feign beans are meant for its other clients, as Tianji's are. */
    @EnableAutoConfiguration
    static class Shop {
        @Bean
        RequestInterceptor relay() {
            return request -> request.header("User-Info", "666").header("X-Service-Token", "for-another-service");
        }

        @Bean
        FeignBuilderCustomizer tracing() {
            return feign -> feign.requestInterceptor(request -> request.header("requestId", "r1"));
        }

        @Bean
        ErrorDecoder errors() {
            return (method, response) -> new IllegalStateException("The application's own");
        }
    }

    @EnableAutoConfiguration
    static class ShopWithOneBuilder {
        @Bean
        Feign.Builder builder() {
            return Feign.builder();
        }
    }

    @AfterEach
    void stop() {
        servers.forEach(server -> server.stop(0));
    }

    @Test
    void callsAreSpreadAndPassTheApplicationsInterceptorsWhichCannotChangeTheUserOrTheToken() {
        try (var shop = start(
                Shop.class,
                "--likes.client.url=lb://like-service/prefix",
                "--spring.cloud.openfeign.compression.request.enabled=true",
                "--spring.cloud.openfeign.client.config.default.dismiss404=true",
                instance(0),
                instance(1))) {
            LikeClient likes = shop.getBean(LikeClient.class);
            likes.like("article", 1, 7);
            likes.text().like("page", "a", "{a}%41");
            likes.counts("article", LongStream.rangeClosed(1, 1000).boxed().toList());
            likes.text().purgeItem("page", "/a b%41");

            assertThat(sent.stream().map(Sent::port).distinct()).hasSize(2);
            assertThat(sent)
                    .extracting(request -> request.headers().get("user-info"))
                    .containsExactly(List.of("7"), List.of("{a}%41"), null, null);
            assertThat(sent).allSatisfy(request -> {
                assertThat(request.headers().get("X-Service-Token")).containsExactly(TOKEN);
                assertThat(request.headers().get("requestId")).containsExactly("r1");
                assertThat(request.headers().keySet()).noneMatch(name -> name.startsWith("X-like-"));
            });
            assertThat(sent.get(2).body()).as("a body that is not compressed").startsWith("{\"bizIds\":[\"1\",");
            assertThat(sent.get(3).path())
                    .startsWith("/prefix/api/v1/likes/page/-/users?")
                    .contains("bizId=%2Fa%20b%2541");

            refusals.add(new Reply(404, "{\"code\":\"unknown-biz-type\"}"));
            assertThatThrownBy(() -> likes.counts("video", List.of(1L)))
                    .isInstanceOf(LikeServiceException.UnknownBizType.class);
            refusals.add(new Reply(401, "{\"code\":\"bad-credentials\"}"));
            assertThatThrownBy(() -> likes.counts("article", List.of(1L)))
                    .isInstanceOf(LikeServiceException.AccessDenied.class);
            stop();
            assertThatThrownBy(() -> likes.like("article", 1, 7))
                    .isInstanceOf(LikeServiceException.Unavailable.class)
                    .hasMessageContaining("lb://like-service");
        }
    }

    @Test
    void aRetryRepeatsTheSameRequestAndACircuitBreakerChangesNoException() {
        try (var shop = start(
                Shop.class,
                "--likes.client.url=lb://like-service",
                "--spring.cloud.loadbalancer.retry.retry-on-all-operations=true",
                "--spring.cloud.loadbalancer.retry.retryable-status-codes=503",
                "--spring.cloud.openfeign.circuitbreaker.enabled=true",
                "--spring.cloud.circuitbreaker.resilience4j.disable-time-limiter=true",
                instance(0),
                instance(1))) {
            TextLikeClient likes = shop.getBean(LikeClient.class).text();
            var recovering = new Reply(503, "{\"code\":\"recovering\"}");
            refusals.add(recovering);
            assertThat(likes.like("page", "a", "%41").liked()).isTrue();
            assertThat(sent.stream().map(Sent::port).distinct()).hasSize(2);
            assertThat(sent).allSatisfy(request -> {
                assertThat(request.headers().get("user-info")).containsExactly("%41");
                assertThat(request.body()).isEqualTo("{\"bizId\":\"a\",\"liked\":true}");
            });

            refusals.addAll(Collections.nCopies(2, recovering));
            assertThatThrownBy(() -> likes.like("page", "a", "7"))
                    .isInstanceOfSatisfying(
                            LikeServiceException.Unavailable.class,
                            failure -> assertThat(failure.code()).isEqualTo("recovering"));
            refusals.add(new Reply(429, "{}"));
            assertThatThrownBy(() -> likes.like("page", "a", "7")).isInstanceOf(LikeServiceException.RateLimited.class);
            shop.getBean(CircuitBreakerRegistry.class)
                    .getAllCircuitBreakers()
                    .forEach(breaker -> breaker.transitionToForcedOpenState());
            assertThatThrownBy(() -> likes.like("page", "a", "7"))
                    .isInstanceOf(LikeServiceException.Unavailable.class)
                    .hasRootCauseInstanceOf(CallNotPermittedException.class);
        }
    }

    @Test
    void aServiceWithoutInstancesIsUnavailable() {
        // With retries on, Spring Cloud would go on to look the name up as a host's.
        try (var shop = start(
                Shop.class,
                "--likes.client.url=lb://like-service",
                "--spring.cloud.loadbalancer.retry.enabled=false")) {
            assertThatThrownBy(() -> shop.getBean(LikeClient.class).like("article", 1, 7))
                    .isInstanceOf(LikeServiceException.Unavailable.class)
                    .hasMessageContaining("no instance");
        }
    }

    @Test
    void anHttpUrlLeavesTheApplicationsFeignBeansOut() {
        try (var shop = start(Shop.class, "--likes.client.url=" + urlOf(0))) {
            shop.getBean(LikeClient.class).like("article", 1, 7);
            assertThat(sent.get(0).headers().get("user-info")).containsExactly("7");
            assertThat(sent.get(0).headers().get("requestId")).isNull();
        }
    }

    @Test
    void anApplicationThatCannotBalanceIsToldSoAtStart() {
        String url = "--likes.client.url=lb://like-service";
        assertThatThrownBy(() -> start(Shop.class, url, "--spring.cloud.loadbalancer.enabled=false"))
                .rootCause()
                .hasMessageContainingAll("likes.client.url", "spring-cloud-starter-loadbalancer");
        assertThatThrownBy(() -> start(ShopWithOneBuilder.class, url))
                .rootCause()
                .hasMessageContaining("prototype");
        assertThatThrownBy(() -> new LikeClient(LikeClientSettings.of("lb://like-service", TOKEN)))
                .hasMessageContaining("inject the LikeClient bean");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lb:///a", "lb://like_service", "lb://like-service:8080", "lb://-", "lb://a?b", "ftp://a"})
    void aUrlThatNamesNoServiceIsRefused(String url) {
        assertThatThrownBy(() -> LikeClientSettings.of(url, TOKEN)).hasMessageContaining("likes.client.url");
    }

    private static ConfigurableApplicationContext start(Class<?> application, String... arguments) {
        return new SpringApplicationBuilder(application)
                .properties("likes.client.token=" + TOKEN, "likes.client.user-header=user-info")
                .registerShutdownHook(false)
                .run(arguments);
    }

    private String instance(int index) {
        return INSTANCES + "[" + index + "].uri=" + urlOf(index);
    }

    private String urlOf(int index) {
        return "http://127.0.0.1:" + servers.get(index).getAddress().getPort();
    }

    private HttpServer recorder() {
        HttpServer recorder = Waiting.unchecked(
                () -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
        recorder.createContext("/", exchange -> {
            sent.add(new Sent(
                    exchange.getLocalAddress().getPort(),
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            Reply reply = refusals.isEmpty() ? new Reply(200, """
                    {"bizId":"1","liked":true,"count":1,"changed":true,"items":[],"removed":0}""") : refusals.remove();
            byte[] body = reply.body().getBytes(UTF_8);
            exchange.sendResponseHeaders(reply.status(), body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        recorder.start();
        return recorder;
    }
}
