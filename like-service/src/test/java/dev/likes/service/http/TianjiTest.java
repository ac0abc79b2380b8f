package dev.likes.service.http;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Checkout;
import dev.likes.testkit.CountEvents;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import feign.Feign;
import feign.FeignException;
import feign.Param;
import feign.RequestLine;
import feign.jackson.JacksonDecoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.amqp.core.MessageBuilder;
import org.springframework.amqp.support.converter.JacksonJsonMessageConverter;
import org.springframework.core.ParameterizedTypeReference;
import tools.jackson.databind.JsonNode;

/** The service with the settings of docs/tianji.md, called as Tianji's portal, Feign client and listener do. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TianjiTest {

    interface RemarkClient {
        @RequestLine("GET /likes/list?bizIds={bizIds}")
        Set<Long> isBizLiked(@Param("bizIds") Iterable<Long> bizIds);
    }

    record LikedTimes(Long bizId, Integer likedTimes) {}

    @AutoClose
    private final Site site = new Site();

    private Instance service;
    private Http visitor;
    private Http portal;

    @BeforeAll
    void startWithThePagesSettings(@TempDir Path directory) throws IOException {
        Path settings = Files.writeString(
                directory.resolve("tianji.yml"), blocks("tianji.md", "yaml").get(0));
        service = site.start(
                "spring.config.additional-location=" + settings.toUri(),
                "LIKES_ADMIN_TOKEN=" + Deployment.ADMIN_TOKEN,
                "likes.types.article.access",
                "likes.types.comment.access",
                "likes.auth.service-tokens",
                "likes.auth.gateway-token",
                "likes.auth.admin-token",
                "likes.auth.jwt.secret");
        visitor = service.anonymous()
                .with("x-request-from", "gateway")
                .with("requestId", "a1")
                .with("Origin", "http://portal.example")
                .with("Authorization", "a-token-of-tianjis-own");
        portal = visitor.with("user-info", 7);
    }

    @Test
    void thePortalLikesTheClientSeesItAndTheListenerGetsTheCount() throws IOException {
        long reply = Site.newId();
        long note = Site.newId();
        try (var queue = new CountEvents(site.deployment.rabbit(), "QA.times.changed")) {
            assertThat(submit(portal, "QA", reply, true).text())
                    .isEqualTo(blocks("tianji.md", "json").get(0).strip());
            submit(portal, "NOTE", note, true).ok();
            submit(visitor.with("user-info", 8), "QA", reply, true).ok();
            assertThat(portal.get("/likes/list?bizIds=1," + reply).text())
                    .isEqualTo("{\"code\":200,\"msg\":\"OK\",\"data\":[\"" + reply + "\"],\"requestId\":\"a1\"}");
            assertThat(clientOf("7").isBizLiked(List.of(1L, reply, note))).containsExactlyInAnyOrder(reply, note);
            service.flush();
            eventually(() -> assertThat(heardOn(queue)).endsWith(new LikedTimes(reply, 2)));

            submit(portal, "QA", reply, false).ok();
            assertThat(clientOf("7").isBizLiked(List.of(reply))).isEmpty();
            service.flush();
            eventually(() -> assertThat(heardOn(queue)).endsWith(new LikedTimes(reply, 1)));
        }
    }

    @Test
    void thePortalGetsAnErrorInsideA200() {
        assertWrapped(submit(visitor, "QA", 1, true), 401, "user");
        assertWrapped(visitor.get("/likes/list?bizIds=1"), 401, "user");
        assertWrapped(submit(portal, "VIDEO", 1, true), 404, "VIDEO");
        assertWrapped(portal.get("/likes/list?bizIds=x"), 400, "bizIds");
        assertWrapped(portal.sendJson("POST", "/likes", "{"), 400, "JSON");
        assertWrapped(portal.post("/likes"), 400, "JSON");
    }

    @Test
    void otherCallersAndOtherRoutesGetPlainReplies() {
        Http feign = portal.with("x-request-from", "feign");
        assertThat(submit(feign, "NOTE", 2, true).text()).isEmpty();
        assertProblem(submit(feign, "VIDEO", 2, true), 404, "unknown-biz-type");
        assertThatThrownBy(() -> clientOf("0").isBizLiked(List.of(2L))).isInstanceOf(FeignException.BadRequest.class);
        assertThat(portal.get("/api/v1/me/likes/NOTE").ok().propertyNames()).contains("items");
        assertProblem(portal.get("/api/v1/likes/VIDEO?bizIds=1"), 404, "unknown-biz-type");
    }

    @Test
    void aRequestWithoutAnIdGetsANullOne() {
        Http.Reply reply = service.anonymous()
                .with("x-request-from", "gateway")
                .with("user-info", 7)
                .get("/likes/list?bizIds=1");
        assertThat(reply.text()).isEqualTo("{\"code\":200,\"msg\":\"OK\",\"data\":[],\"requestId\":null}");
    }

    @Test
    void bothLanguagesHaveTheSameBlocks() throws IOException {
        assertThat(blocks("tianji.zh-CN.md", "\\w+")).hasSize(5).isEqualTo(blocks("tianji.md", "\\w+"));
    }

    private static Http.Reply submit(Http caller, String type, long item, boolean liked) {
        return caller.sendJson(
                "POST", "/likes", "{\"bizId\":\"%d\",\"bizType\":\"%s\",\"liked\":%b}".formatted(item, type, liked));
    }

    private RemarkClient clientOf(String user) {
        return Feign.builder()
                .decoder(new JacksonDecoder())
                .requestInterceptor(request -> request.header("user-info", user).header("x-request-from", "feign"))
                .target(RemarkClient.class, service.anonymous().baseUrl());
    }

    private static List<LikedTimes> heardOn(CountEvents queue) {
        var converter = new JacksonJsonMessageConverter();
        return queue.messages().stream()
                .map(got -> MessageBuilder.withBody(got.getBody())
                        .setContentType(got.getProps().getContentType())
                        .build())
                .flatMap(message -> ((List<?>)
                                converter.fromMessage(message, new ParameterizedTypeReference<List<LikedTimes>>() {}))
                        .stream())
                .map(LikedTimes.class::cast)
                .toList();
    }

    private static void assertWrapped(Http.Reply reply, int code, String word) {
        JsonNode envelope = reply.ok();
        assertThat(reply.header("Content-Type")).isEqualTo("application/json");
        assertThat(reply.response().headers().allValues("Cache-Control")).containsOnly("no-store");
        assertThat(envelope.propertyNames()).containsExactly("code", "msg", "data", "requestId");
        assertThat(envelope.get("code").intValue()).isEqualTo(code);
        assertThat(envelope.get("msg").stringValue()).contains(word);
        assertThat(envelope.get("data").isNull()).isTrue();
        assertThat(envelope.get("requestId").stringValue()).isEqualTo("a1");
    }

    private static List<String> blocks(String page, String language) throws IOException {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Checkout.path("docs/" + page)))
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
