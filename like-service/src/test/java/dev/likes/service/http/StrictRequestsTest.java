package dev.likes.service.http;

import static dev.likes.service.Site.assertProblem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.service.Votes;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import dev.likes.testkit.TextHttp;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing that was asked for is ignored. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class StrictRequestsTest {

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start(
            "likes.types.post.reactions=up,down",
            "likes.types.mood.reactions=heart,clap,yawn",
            "likes.types.mood.exclusive=false",
            "likes.types.mood.retired-reactions=yawn",
            "likes.types.page.ids=text",
            "likes.auth.user-ids=text");

    private final Votes votes = new Votes(service, "post");

    /** Every route in the OpenAPI document that changes something, but Tianji's. */
    Stream<String> changingRoutes() {
        return service.anonymous()
                .get("/v3/api-docs")
                .ok()
                .get("paths")
                .propertyStream()
                .filter(path ->
                        !path.getKey().equals("/likes") && !path.getKey().endsWith("/query"))
                .flatMap(path -> path.getValue().propertyNames().stream()
                        .filter(method -> !method.equals("get"))
                        .map(method -> method.toUpperCase(Locale.ROOT) + " "
                                + path.getKey()
                                        .replace("{bizType}", "post")
                                        .replace("{name}", "rabbitmq")
                                        .replaceAll("\\{\\w+}", "5")));
    }

    @ParameterizedTest
    @MethodSource("changingRoutes")
    void aParameterOrAFieldThatARouteDoesNotKnowIsRefusedByName(String route) {
        String method = route.replaceFirst(" .*", "");
        String path = route.replaceFirst(".* ", "");
        Http caller = service.as(5).with("X-Admin-Token", Deployment.ADMIN_TOKEN);
        boolean takesFile = path.contains("/import/");
        assertProblem(
                caller.with("Content-Type", takesFile ? "application/octet-stream" : "application/json")
                        .send(method, path + "?dryrun=true"),
                400,
                "invalid-request",
                "dryrun");
        if (!takesFile) {
            assertProblem(caller.sendJson(method, path, "{\"dryRun\":true}"), 400, "invalid-request", "dryRun");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dry-run",
                "dry-run=",
                "dry-run=ture",
                "dry-run=false&dry-run=true",
                "since=",
                "since=yesterday",
                "bizType=",
                "userId=8"
            })
    void anOptionThatCannotBeReadErasesNothing(String option) {
        long item = Site.newNumber();
        votes.give(item, 7, "up");
        assertProblem(
                service.service().send("DELETE", "/api/v1/users/7/likes?" + option),
                400,
                "invalid-request",
                option.replaceFirst("=.*", ""));
        assertThat(votes.of(item, 7)).containsExactly("up");
    }

    @Test
    void aDownVoteIsNeverStoredAsAnUpVote() {
        long item = Site.newNumber();
        Http user = service.as(7);
        String like = "{\"bizId\":" + item + ",\"liked\":true";
        assertProblem(
                user.sendJson("PUT", "/api/v1/likes/post/" + item, "{\"reaction\":\"down\"}"),
                400,
                "invalid-request",
                "reaction");
        assertProblem(
                user.sendJson("POST", "/api/v1/likes/post?reaction=down", like + ",\"reaction\":\"up\"}"),
                400,
                "invalid-request",
                "'down'",
                "'up'");
        assertProblem(
                user.sendJson("POST", "/api/v1/likes/post", like + ",\"reaction\":\"down\",\"reaction\":\"up\"}"),
                400,
                "invalid-request",
                "reaction");
        assertThat(votes.of(item, 7)).isEmpty();

        user.sendJson("POST", "/api/v1/likes/post?reaction=down", like + "}").ok();
        assertThat(votes.of(item, 7)).containsExactly("down");
        user.sendJson("PUT", "/api/v1/likes/post/" + item, "{}").ok();
        assertThat(votes.of(item, 7)).containsExactly("up");
    }

    @Test
    void tianjisRouteAndAQueryStayLenient() {
        assertThat(service.as(7)
                        .sendJson("POST", "/likes?t=1", "{\"bizId\":1,\"bizType\":\"post\",\"liked\":true,\"id\":3}")
                        .status())
                .isEqualTo(200);
        service.as(7)
                .sendJson("POST", "/api/v1/likes/post/query?t=1", "{\"bizIds\":[1],\"page\":3}")
                .ok();
    }

    @Test
    void aStarTakesBackWhateverTheUserHolds() {
        long item = Site.newNumber();
        var moods = new Votes(service, "mood");
        votes.give(item, 7, "down");
        moods.give(item, 7, "heart");
        moods.give(item, 7, "clap");
        moods.give(item, 8, "clap");
        service.like("article", item, 7);

        for (String type : List.of("post", "mood", "article")) {
            assertThat(new Votes(service, type)
                            .takeBack(item, 7, "*")
                            .get("changed")
                            .booleanValue())
                    .isTrue();
            assertThat(new Votes(service, type)
                            .takeBack(item, 7, "*")
                            .get("changed")
                            .booleanValue())
                    .isFalse();
        }
        service.flush();
        assertThat(site.database().records("post:down")).doesNotContainKey(item);
        assertThat(site.database().records("mood:clap").get(item)).containsExactly(8L);
        assertThat(moods.counts(item)).isEqualTo("{'heart':0,'clap':1,'yawn':0}");
        assertProblem(service.as(7).send("PUT", "/api/v1/likes/post/1?reaction=*"), 400, "unknown-reaction");
    }

    @Test
    void aRetiredReactionKeepsItsCountAndCanOnlyBeTakenBack() {
        var moods = new Votes(service, "mood");
        service.importCsv("mood", "biz_id,user_id,reaction\n3,7,yawn\n3,8,yawn\n")
                .ok();
        assertProblem(service.as(9).send("PUT", "/api/v1/likes/mood/3?reaction=YAWN"), 400, "retired-reaction", "yawn");
        moods.takeBack(3, 7, "yawn");
        assertThat(moods.counts(3)).isEqualTo("{'heart':0,'clap':0,'yawn':1}");
    }

    @Test
    void everyIdInAPathCanBeADashWithTheIdInTheQuery() {
        Http user = service.service().with("X-User-Id", "a/../b");
        String item = "bizId=" + TextHttp.encode("/x//../y?+;");
        String moved = "bizId=" + TextHttp.encode("..");
        assertThat(user.send("PUT", "/api/v1/likes/page/-?" + item)
                        .ok()
                        .get("bizId")
                        .stringValue())
                .isEqualTo("/x//../y?+;");
        service.service()
                .sendJson("POST", "/api/v1/likes/page/-/merge?" + item, "{\"into\":\"..\"}")
                .ok();
        service.service()
                .sendJson("POST", "/api/v1/users/-/merge?userId=a%2F..%2Fb", "{\"into\":\"c/d\"}")
                .ok();
        assertThat(service.service()
                        .get("/api/v1/likes/page/-/users?" + moved)
                        .ok()
                        .at("/items/0/userId")
                        .stringValue())
                .isEqualTo("c/d");
        assertThat(service.operator()
                        .get("/admin/v1/users/-/likes/page?userId=c%2Fd")
                        .ok()
                        .at("/items/0/bizId")
                        .stringValue())
                .isEqualTo("..");
        assertThat(service.service()
                        .send("DELETE", "/api/v1/users/-/likes?userId=c%2Fd&dry-run=true")
                        .text())
                .isEqualTo("{\"removed\":1}");
        assertThat(service.service()
                        .send("DELETE", "/api/v1/likes/page/-/users?" + moved)
                        .text())
                .isEqualTo("{\"removed\":1}");
        assertThat(user.send("DELETE", "/api/v1/likes/page/-?" + item)
                        .ok()
                        .get("changed")
                        .booleanValue())
                .isFalse();

        assertProblem(
                service.service().get("/api/v1/likes/page/other/users?" + moved), 400, "invalid-request", "bizId");
        assertThat(user.send("PUT", "/api/v1/likes/page/-").ok().get("bizId").stringValue())
                .isEqualTo("-");
    }

    @Test
    void thePercentEncodedAddressOfALongTitleIsAnId() {
        var pages = new TextHttp(service, "page");
        List<String> ids = List.of("https://example.com/" + TextHttp.encode("नमस्ते".repeat(14)), "я".repeat(1024));
        ids.forEach(id -> pages.setByBody(id, "7", true).ok());
        service.flush();
        assertThat(site.deployment.database().itemNames("page").values()).containsAll(ids);
        assertProblem(pages.setByBody("x".repeat(2049), "7", true), 400, "invalid-id", "2048");
    }

    @Test
    void aHostNameMayHaveAnUnderscore() throws IOException {
        try (var socket = new Socket(
                InetAddress.getLoopbackAddress(),
                URI.create(service.anonymous().baseUrl()).getPort())) {
            socket.getOutputStream()
                    .write("GET /api/v1/likes/post HTTP/1.1\r\nHost: like_service:8080\r\nConnection: close\r\n\r\n"
                            .getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 200");
        }
    }
}
