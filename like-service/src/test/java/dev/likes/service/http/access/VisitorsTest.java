package dev.likes.service.http.access;

import static dev.likes.service.Site.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jwt.JWTClaimsSet;
import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.TextHttp;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;

@Behaviour
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class VisitorsTest {

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start(
            "likes.auth.user-ids=text",
            "likes.types.article.visitors=true",
            "likes.types.page.visitors=true",
            "likes.types.page.ids=text",
            "likes.types.page.id-pattern=/posts/(\\w+-?)+",
            "likes.rate-limit.visitors-per-hour=2");

    private final AtomicInteger addresses = new AtomicInteger();

    @Test
    void aVisitorLikesOnlyTheTypesThatTakeVisitorsAndIsStoredOnlyThen() {
        long item = Site.newId();
        JsonNode visitor = newVisitor();
        service.flush();
        assertThat(site.deployment.database().userNames())
                .doesNotContainValue(visitor.get("userId").stringValue());

        as(visitor).send("PUT", "/api/v1/likes/article/" + item).ok();

        assertThat(as(visitor).get("/api/v1/likes/article?bizIds=" + item).text())
                .contains("\"liked\":true,\"count\":1");
        assertThat(service.service()
                        .get("/api/v1/likes/article/" + item + "/users")
                        .ok()
                        .at("/items/0/userId"))
                .isEqualTo(visitor.get("userId"));
        assertProblem(as(visitor).send("PUT", "/api/v1/likes/comment/" + item), 403, "forbidden", "visitors");
        as(visitor).get("/api/v1/likes/comment?bizIds=" + item).ok();
    }

    @Test
    void aClaimMovesTheLikesOnceAndEndsTheVisitor() {
        List<Long> items = Site.newIds(2);
        long user = Site.newId();
        JsonNode visitor = newVisitor();
        items.forEach(
                item -> as(visitor).send("PUT", "/api/v1/likes/article/" + item).ok());
        service.like("article", items.get(0), user);

        assertThat(claim(service.signedIn(user, null), visitor.get("token").stringValue())
                        .text())
                .isEqualTo("{\"moved\":1,\"dropped\":1}");

        assertThat(service.statuses(service.as(user), "article", items).values())
                .containsOnly(new LikeHttp.Status(true, 1));
        assertProblem(as(visitor).send("PUT", "/api/v1/likes/article/" + items.get(0)), 401, "bad-credentials");
        assertThat(claim(
                                service.signedIn(Site.newId(), null),
                                visitor.get("token").stringValue())
                        .text())
                .isEqualTo("{\"moved\":0,\"dropped\":0}");
    }

    @Test
    void onlyAVisitorsOwnTokenSpeaksForThemAndOnlyAnUnblockedUserClaims() {
        JsonNode visitor = newVisitor();
        String id = visitor.get("userId").stringValue();
        String token = visitor.get("token").stringValue();
        String usersToken = Deployment.jwt(
                Deployment.JWT_SECRET,
                new JWTClaimsSet.Builder()
                        .subject(id)
                        .expirationTime(Date.from(Instant.now().plusSeconds(600)))
                        .build());
        String otherSignature =
                token.substring(0, token.lastIndexOf('.')) + usersToken.substring(usersToken.lastIndexOf('.'));
        long blocked = Site.newId();
        service.setBlocked(blocked, true).ok();

        for (Http impostor : List.of(
                service.anonymous().with("Authorization", "Bearer " + usersToken),
                service.anonymous().with("Authorization", "Bearer " + otherSignature),
                service.anonymous()
                        .with("X-Service-Token", Deployment.GATEWAY_TOKEN)
                        .with("X-User-Id", id))) {
            assertProblem(impostor.send("PUT", "/api/v1/likes/article/1"), 401, "bad-credentials");
        }
        for (String notAVisitors : List.of(Deployment.jwtOf(8), otherSignature, id, "")) {
            assertProblem(claim(service.signedIn(7, null), notAVisitors), 400, "invalid-request", "visitor");
        }
        assertProblem(claim(service.anonymous(), token), 401, "unauthenticated");
        assertProblem(claim(as(newVisitor()), token), 403, "forbidden");
        assertProblem(claim(service.signedIn(blocked, null), token), 403, "user-blocked");
    }

    @Test
    void anAddressOrItsIpv6NetworkGetsOnlySoManyVisitors() {
        from("2001:db8:0:1::1").ok();
        from("2001:db8:0:1::2").ok();
        assertProblem(from("2001:db8:0:1:ffff::3"), 429, "rate-limited", "2 new visitors");
        from("2001:db8:0:2::1").ok();
    }

    /** A matcher that backtracks would need years for the last id. */
    @Test
    void aNewLikesIdMustMatchThePatternAndAnOldOneCanStillBeTakenBack() {
        var pages = new TextHttp(service, "page");
        service.importCsv("page", "biz_id,user_id\n/old,7\n").ok();

        pages.setByBody("/posts/hello-world", "7", true).ok();
        assertThat(pages.setByBody("/old", "7", false).ok().get("changed").booleanValue())
                .isTrue();
        for (String id : List.of("/old", "/x/posts/a", "/posts/" + "a".repeat(2000) + "!")) {
            assertProblem(pages.setByBody(id, "7", true), 400, "invalid-id", "id-pattern");
        }
    }

    private Http.Reply from(String address) {
        return service.anonymous().with("X-Forwarded-For", address).post("/api/v1/visitors");
    }

    private JsonNode newVisitor() {
        return from("192.0.2." + addresses.incrementAndGet()).ok();
    }

    private Http as(JsonNode visitor) {
        return service.anonymous()
                .with("Authorization", "Bearer " + visitor.get("token").stringValue());
    }

    private static Http.Reply claim(Http caller, String token) {
        return caller.sendJson("POST", "/api/v1/me/claim", "{\"visitor\":\"" + token + "\"}");
    }
}
