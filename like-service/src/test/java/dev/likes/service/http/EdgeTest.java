package dev.likes.service.http;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What lies between a client and the routes: slow connections, limits, and the OpenAPI page. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class EdgeTest {

    /** More than the server and the pages have together. */
    private static final int THREADS = 80;

    private static final String QUERY = "POST /api/v1/likes/article/query";
    private static final String JSON = "Content-Type: application/json";
    private static final String OPERATOR = "X-Admin-Token: " + Deployment.ADMIN_TOKEN;
    private static final String LARGE_FILE = "GET /swagger-ui/swagger-ui-bundle.js";

    @AutoClose
    private final Site site = new Site();

    /** Nothing times out during a test, so a thread that waits for a client is lost for good. */
    private final Instance service =
            site.start("server.jetty.connection-idle-timeout=1h", "likes.cors.allowed-origins=https://shop.example");

    private final List<Wire> wires = new ArrayList<>();

    @AfterEach
    void hangUp() {
        wires.forEach(Wire::close);
        wires.clear();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            POST /api/v1/likes/article/query | Content-Length: 500
            POST /api/v1/likes/article/query | Transfer-Encoding: chunked
            POST /api/v1/likes/article/query | Content-Length: 500000
            POST /likes                      | Content-Length: 500
            PUT /api/v1/likes/article/1      | Content-Length: 500
            GET /api/v1/likes/article        | Content-Length: 500000
            GET /actuator/health/liveness    | Transfer-Encoding: chunked
            POST /nothing                    | Content-Length: 500
            POST /admin/v1/import/article    | Content-Length: 500
            OPTIONS *                        | Content-Length: 500
            """)
    void clientsThatStallInTheirBodiesHoldNoThread(String request, String length) {
        for (int i = 0; i < THREADS + 20; i++) {
            wire().head(request, JSON, length).send("1f4\r\n");
        }
        assertThatOthersAreServed();
    }

    @Test
    void aBodyThatComesInPiecesIsServedLikeAnyOtherAndTheConnectionGoesOn() {
        service.like("article", 5, 7);
        List<Wire> slow = Stream.generate(
                        () -> wire().head(QUERY, JSON, "Content-Length: 14", "Origin: https://shop.example")
                                .send("{\"biz"))
                .limit(THREADS + 20)
                .toList();
        assertThatOthersAreServed();
        for (Wire wire : slow) {
            assertThat(wire.send("Ids\":[5]}").readThrough("}]}"))
                    .startsWith("HTTP/1.1 200")
                    .contains("Access-Control-Allow-Origin: https://shop.example", "\"count\":1");
            assertThat(wire.head("GET /api/v1/likes/article?bizIds=5").readThrough("}]}"))
                    .contains("\"count\":1");
        }
    }

    @Test
    void requestsThatAreSentTogetherAreAllAnswered() {
        String status = "GET /api/v1/likes/article?bizIds=1 HTTP/1.1\r\nHost: likes\r\n";
        String query = QUERY + " HTTP/1.1\r\nHost: likes\r\n" + JSON + "\r\nContent-Length: 14\r\n\r\n{\"bizIds\":[2]}";
        assertThat(wire().send(status + "\r\n" + query + status + "Connection: close\r\n\r\n")
                        .readAll()
                        .split("HTTP/1.1 200", -1))
                .hasSize(4);
    }

    @Test
    void aSlowBodyDoesNotGetAForeignOriginPastTheCheck() {
        Wire wire = wire().head(QUERY, JSON, "Content-Length: 2", "Origin: https://other.example");
        assertThatOthersAreServed();
        assertThat(wire.send("{}").readThrough("}")).startsWith("HTTP/1.1 403");
    }

    @Test
    void aClientIsToldThatAnOverlongAddressEndsItsConnection() {
        assertThat(wire().head("GET /likes/list?bizIds=" + "1".repeat(20_000)).readAll())
                .startsWith("HTTP/1.1 400")
                .contains("Connection: close", "too long");
    }

    @Test
    void aBodyPastTheLimitIsRefusedWithoutWaitingForItsEnd() {
        assertThat(wire().head(QUERY, JSON, "Content-Length: 131073").readAll())
                .startsWith("HTTP/1.1 413")
                .contains("Connection: close", "body-too-large", "131072");
        assertThat(wire().head(QUERY, JSON, "Transfer-Encoding: chunked")
                        .send("fffff\r\n" + " ".repeat(200_000))
                        .readAll())
                .startsWith("HTTP/1.1 413")
                .contains("Connection: close", "body-too-large");
        String largest = "{\"bizIds\":[1]}" + " ".repeat(131_072 - 14);
        assertThat(service.anonymous()
                        .sendJson("POST", "/api/v1/likes/article/query", largest)
                        .ok()
                        .get("items"))
                .hasSize(1);
    }

    @Test
    void aClientThatSendsAllOfARefusedBodyBeforeItReadsStillGetsTheReply() {
        assertThat(wire().head("POST /admin/v1/import/article", "Content-Type: text/csv", "Content-Length: 1500000")
                        .send("x".repeat(1_500_000))
                        .readAll())
                .startsWith("HTTP/1.1 401")
                .contains("X-Admin-Token");
    }

    @Test
    void anUnreadBodyIsNeverTakenForTheNextRequest() {
        String hidden = "GET /api/v1/likes/article?bizIds=1 HTTP/1.1\r\nHost: likes\r\n\r\n";
        assertThat(wire().send("OPTIONS * HTTP/1.1\r\nHost: likes\r\nContent-Length: " + hidden.length() + "\r\n\r\n"
                                + hidden)
                        .head("GET /actuator/health/liveness", "Connection: close")
                        .readAll())
                .contains("UP")
                .doesNotContain("items");
    }

    @Test
    void aBodyThatBreaksOffEndsTheConnectionAndChangesNothing() throws IOException {
        Wire wire = wire().head(
                        "POST /likes", JSON, "Content-Length: 500", "Authorization: Bearer " + Deployment.jwtOf(7))
                .send("{\"bizId\":6,\"bizType\":\"article\",\"liked\":true}");
        wire.endOutput();
        assertThat(wire.readAll()).doesNotContain(" 200 ");
        assertThat(service.count("article", 6)).isZero();
    }

    @Test
    void aBodyWithMalformedChunksEndsTheConnection() {
        assertThat(wire().head(QUERY, JSON, "Transfer-Encoding: chunked")
                        .send("zz\r\n")
                        .readAll())
                .startsWith("HTTP/1.1 400");
    }

    @Test
    void clientsThatDoNotReadTheirRepliesLeaveThreadsForOthers() {
        stallReaders();
        assertThatOthersAreServed();
        assertThat(service.anonymous().get("/swagger-ui/swagger-ui-bundle.js").text())
                .hasSizeGreaterThan(1_000_000);
    }

    @Test
    void slowExportsAreFewAndOutliveOtherClientsStalls() {
        service.importCsv(
                        "comment",
                        IntStream.rangeClosed(1, 8000)
                                .mapToObj(i -> "1871000000000000001," + (1_871_000_000_000_000_000L + i))
                                .collect(joining("\n", "biz_id,user_id\n", "")))
                .ok();
        List<Wire> exports = Stream.generate(() -> wire().head("GET /admin/v1/export/comment", OPERATOR))
                .limit(8)
                .toList();
        exports.forEach(export -> assertThat(export.readThrough("liked_at")).startsWith("HTTP/1.1 200"));
        assertProblem(service.operator().get("/admin/v1/export/comment"), 429, "rate-limited", "8 exports");
        stallReaders();
        assertThat(exports.get(0).readThrough("\r\n0\r\n\r\n")).hasSizeGreaterThan(8000 * 60);
        hangUp();
        eventually(() -> assertThat(service.operator()
                        .get("/admin/v1/export/comment")
                        .text()
                        .lines())
                .hasSize(8001));
    }

    @Test
    void twoHundredLongIdsFitInAnAddressBesideCookiesAndAToken() {
        String ids = Site.newIds(200).stream().map(id -> "bizIds=" + id).collect(joining("&"));
        Http browser = service.anonymous()
                .with("Cookie", "session=" + "x".repeat(8000))
                .with("Authorization", "Bearer " + Deployment.jwtOf(7));
        assertThat(browser.get("/api/v1/likes/article?" + ids).ok().get("items"))
                .hasSize(200);
        assertThat(browser.get("/likes/list?" + ids).text()).isEqualTo("[]");
        assertProblem(browser.with("Cookie", "x".repeat(17_000)).get("/likes/list"), 400, "invalid-request", "16 KiB");
    }

    @Test
    void noPartOfANumberInAPathIsIgnored() {
        assertProblem(service.as(7).send("PUT", "/api/v1/likes/article/8%2F9"), 400, "invalid-id");
        assertProblem(service.as(7).send("PUT", "/api/v1/likes/article/8;v=1"), 400, "invalid-id");
        assertProblem(service.service().send("DELETE", "/api/v1/likes/article/8;v=1/users"), 400, "invalid-id");
    }

    @Test
    void theApiPagesAddressesStayUnderAPrefixThatAProxyStrips() {
        Http anyone = service.anonymous();
        URI outside = URI.create("https://shop.example/likes/");
        URI page = outside.resolve("swagger-ui/index.html");
        for (String start : List.of("docs", "docs/")) {
            assertThat(outside.resolve(start).resolve(anyone.get("/" + start).header("Location")))
                    .isEqualTo(page);
        }
        assertThat(anyone.get("/swagger-ui/swagger-initializer.js").text())
                .contains("\"../v3/api-docs/swagger-config\"");
        URI document = page.resolve(
                anyone.get("/v3/api-docs/swagger-config").ok().get("url").stringValue());
        assertThat(document).isEqualTo(outside.resolve("v3/api-docs"));
        assertThat(document.resolve(
                        anyone.get("/v3/api-docs").ok().at("/servers/0/url").stringValue()))
                .isEqualTo(outside);
    }

    @Test
    void aJwtBesideATokenIsExplainedInTheReplyAndOnThePage() {
        String jwt = "Bearer " + Deployment.jwtOf(7);
        assertProblem(
                service.operator().with("Authorization", jwt).send("PUT", "/api/v1/likes/article/1"),
                401,
                "unauthenticated",
                "X-Admin-Token",
                "JWT is ignored");
        assertProblem(
                service.service().with("Authorization", jwt).send("PUT", "/api/v1/likes/article/1"),
                401,
                "unauthenticated",
                "X-Service-Token",
                "JWT is ignored",
                "likes.auth.user-header");
        JsonNode api = service.anonymous().get("/v3/api-docs").ok();
        assertThat(api.at("/info/description").stringValue()).contains("one kind of caller at a time");
        assertThat(api.at("/components/securitySchemes")).hasSize(4).allMatch(scheme -> scheme.has("description"));
        assertThat(api.get("paths").findValues("parameters").stream().flatMap(JsonNode::valueStream))
                .isNotEmpty()
                .allMatch(parameter -> parameter.has("example")
                        || (!parameter.path("required").asBoolean() && parameter.has("description")));
    }

    /** Each has been given a thread by the time that this returns. */
    private void stallReaders() {
        for (int i = 0; i < THREADS + 20; i++) {
            wire().head(LARGE_FILE).readThrough("HTTP/1.1 200");
        }
    }

    private void assertThatOthersAreServed() {
        assertThat(wire().head("GET /actuator/health/liveness").readThrough("}"))
                .contains("UP");
        assertThat(wire().head(QUERY, JSON, "Content-Length: 14")
                        .send("{\"bizIds\":[2]}")
                        .readThrough("}]}"))
                .contains("\"count\":0");
    }

    private Wire wire() {
        var wire = new Wire(service);
        wires.add(wire);
        return wire;
    }
}
