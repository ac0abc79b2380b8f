package dev.likes.service.http;

import static dev.likes.service.Site.assertProblem;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Http;
import java.net.http.HttpRequest;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RoutesTest {

    @AutoClose
    private final Site site = new Site();

    private final Instance service =
            site.start("likes.types.QA_post.events=none", "likes.cors.allowed-origins=https://shop.example");
    private final Http user = service.as(7);

    @Test
    void repliesUseTheConfiguredSpellingAndThePlainId() {
        Http.Reply reply = user.with("Accept", "text/html").send("PUT", "/api/v1/likes/qa_POST/007");
        assertThat(reply.text())
                .isEqualTo("{\"bizType\":\"QA_post\",\"bizId\":\"7\",\"liked\":true,\"count\":1,\"changed\":true}");
        assertThat(reply.header("Cache-Control")).isEqualTo("no-store");
        assertThat(reply.header("Content-Type")).startsWith("application/json");
        assertThat(user.send("DELETE", "/api/v1/likes/QA_post/7").text())
                .isEqualTo("{\"bizType\":\"QA_post\",\"bizId\":\"7\",\"liked\":false,\"count\":0,\"changed\":true}");
    }

    @Test
    void anEscapedAddressGetsTheSameReplyAsAPlainOne() {
        service.like("article", 8, 7);
        for (String request : List.of("PUT /8", "GET ?bizIds=8,9", "DELETE /9", "PUT /0")) {
            String[] parts = request.split(" ", 2);
            Http.Reply plain = user.send(parts[0], "/api/v1/likes/article" + parts[1]);
            Http.Reply escaped = user.send(parts[0], "/api/v1/likes/%61rticle" + parts[1]);
            assertThat(escaped.text()).isEqualTo(plain.text());
            assertThat(escaped.status()).isEqualTo(plain.status());
            for (String header : List.of("Content-Type", "Cache-Control")) {
                assertThat(escaped.header(header)).isEqualTo(plain.header(header));
            }
        }
    }

    @Test
    void statusesComeInRequestOrderWithoutRepeats() {
        service.like("article", 12, 7);
        String expected =
                "{\"items\":[{\"bizId\":\"13\",\"liked\":false,\"count\":0},{\"bizId\":\"12\",\"liked\":true,\"count\":1}]}";
        assertThat(user.get("/api/v1/likes/article?bizIds=13,12&bizIds=013,%2012,")
                        .text())
                .isEqualTo(expected);
        assertThat(user.sendJson("POST", "/api/v1/likes/article/query", "{\"bizIds\":[13,\"12\",13],\"more\":1}")
                        .text())
                .isEqualTo(expected);
        assertThat(service.anonymous().get("/api/v1/likes/article?bizIds=12").text())
                .contains("\"liked\":false,\"count\":1");
        assertThat(user.get("/api/v1/likes/article").text()).isEqualTo("{\"items\":[]}");
    }

    @Test
    void theRoutesOfExistingClientsWork() {
        Http.Reply reply =
                user.sendJson("POST", "/likes", "{\"bizId\":9007199254740993,\"bizType\":\"article\",\"liked\":true}");
        assertThat(reply.status()).isEqualTo(200);
        assertThat(reply.text()).isEmpty();
        user.sendJson("POST", "/likes", "{\"bizId\":\"21\",\"bizType\":\"comment\",\"liked\":true}");
        assertThat(user.get("/likes/list?bizIds=21,22,9007199254740993").text())
                .isEqualTo("[\"21\",\"9007199254740993\"]");
        assertThat(user.get("/likes/list?bizIds=21&bizIds=9007199254740993&bizType=article")
                        .text())
                .isEqualTo("[\"9007199254740993\"]");
        user.sendJson("POST", "/likes", "{\"bizId\":21,\"bizType\":\"comment\",\"liked\":false}");
        assertThat(user.get("/likes/list?bizIds=21").text()).isEqualTo("[]");
        assertThat(user.get("/likes/list").text()).isEqualTo("[]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1", "abc", "1.5", "9223372036854775808", "%EF%BC%99", "1%0A", "%3Cb%3E"})
    void aBadIdIsNamed(String id) {
        assertProblem(
                user.send("PUT", "/api/v1/likes/article/" + id), 400, "invalid-id", "bizId", "9223372036854775807");
        assertProblem(user.get("/api/v1/likes/article?bizIds=1," + id + "x"), 400, "invalid-id", "bizIds");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"bizType":"article","liked":true}                         | invalid-id      | bizId is missing
            {"bizId":31.5,"bizType":"article","liked":true}            | invalid-id      | bizId
            {"bizId":[31],"bizType":"article","liked":true}            | invalid-id      | bizId
            {"bizId":99999999999999999999,"bizType":"article","liked":true} | invalid-id | bizId
            {"bizId":31,"liked":true}                                  | invalid-request | bizType is missing
            {"bizId":31,"bizType":{},"liked":true}                     | invalid-request | bizType
            {"bizId":31,"bizType":"article"}                           | invalid-request | liked
            {"bizId":31,"bizType":"article","liked":"yes"}             | invalid-request | liked
            {"bizId":31,"bizType":"article","liked":true               | invalid-request | not valid JSON
            {"bizId":31,"bizType":"article","liked":true} {}           | invalid-request | JSON
            []                                                         | invalid-request | JSON object
            null                                                       | invalid-request | JSON object
            ''                                                         | invalid-request | JSON object
            """)
    void aBadBodyIsNamedAndChangesNothing(String body, String code, String words) {
        assertProblem(user.sendJson("POST", "/likes", body), 400, code, words);
        assertThat(service.count("article", 31)).isZero();
    }

    @Test
    void inputPastALimitIsRefusedWithThatLimit() {
        assertThat(user.get("/api/v1/likes/article?bizIds=" + ids(200)).ok().get("items"))
                .hasSize(200);
        assertProblem(user.get("/api/v1/likes/article?bizIds=" + ids(201)), 400, "too-many-ids", "200");
        assertProblem(user.get("/likes/list?bizIds=" + ids(201)), 400, "too-many-ids", "200");
        assertProblem(user.get("/likes/list?bizIds=" + ids(1000)), 400, "invalid-request", "too long");
        assertProblem(query("{\"bizIds\":[" + ids(1001) + "]}"), 400, "too-many-ids", "1000");
        assertProblem(query("{\"bizIds\":[1]}" + " ".repeat(140_000)), 413, "body-too-large", "131072");
        assertProblem(
                query("{\"bizIds\":" + "[".repeat(5000) + "]".repeat(5000) + "}"), 400, "invalid-request", "nesting");
        assertProblem(query("{\"bizIds\":\"1,2\"}"), 400, "invalid-request", "array");
    }

    @Test
    void everyOtherMistakeIsAProblemDocumentToo() {
        assertProblem(user.send("PUT", "/api/v1/likes/video/1"), 404, "unknown-biz-type", "video");
        assertProblem(user.get("/nothing"), 404, "not-found");
        assertProblem(user.send("PATCH", "/api/v1/likes/article/1"), 405, "method-not-allowed");
        assertProblem(user.send("PUT", "/api/v1/likes/article/1%2F2"), 400, "invalid-id");
        assertProblem(user.get("/api/v1/likes/article?bizIds=%FF"), 400, "invalid-request");
        assertProblem(
                user.with("Content-Type", "text/plain")
                        .send("POST", "/likes", HttpRequest.BodyPublishers.ofString("{}")),
                415,
                "unsupported-media-type",
                "application/json");
    }

    @Test
    void onlyAllowedOriginsGetCorsHeadersAndErrorsCarryThemToo() {
        Http shop = service.anonymous().with("Origin", "https://shop.example");
        Http.Reply preflight = shop.with("Access-Control-Request-Method", "PUT")
                .with("Access-Control-Request-Headers", "authorization")
                .send("OPTIONS", "/api/v1/likes/article/1");
        assertThat(preflight.header("Access-Control-Allow-Origin")).isEqualTo("https://shop.example");
        assertThat(preflight.header("Access-Control-Allow-Headers")).isEqualTo("authorization");
        Http.Reply refused = shop.send("PUT", "/api/v1/likes/article/1");
        assertProblem(refused, 401, "unauthenticated");
        assertThat(refused.header("Access-Control-Allow-Origin")).isEqualTo("https://shop.example");
        assertProblem(
                user.with("Origin", "https://other.example").send("PUT", "/api/v1/likes/article/41"),
                403,
                "forbidden",
                "likes.cors.allowed-origins");
        assertThat(service.count("article", 41)).isZero();
    }

    @Test
    void theProbesAndTheOpenApiPageAreOpen() {
        Http anyone = service.anonymous();
        assertThat(anyone.get("/actuator/health/liveness").ok().get("status").stringValue())
                .isEqualTo("UP");
        assertThat(anyone.get("/actuator/health/readiness").ok().get("status").stringValue())
                .isEqualTo("UP");
        JsonNode api = anyone.get("/v3/api-docs").ok();
        assertThat(api.get("paths").propertyNames())
                .contains("/api/v1/likes/{bizType}/{bizId}", "/likes/list", "/admin/v1/flush");
        assertThat(api.at("/components/schemas").propertyNames())
                .contains("Problem")
                .doesNotContain("Caller", "JsonNode");
        assertThat(anyone.get("/docs").header("Location")).endsWith("/swagger-ui/index.html");
        assertThat(anyone.get("/swagger-ui/index.html").text()).contains("swagger-ui");
    }

    private Http.Reply query(String body) {
        return user.sendJson("POST", "/api/v1/likes/article/query", body);
    }

    private static String ids(int count) {
        return Site.newIds(count).stream().map(String::valueOf).collect(joining(","));
    }
}
