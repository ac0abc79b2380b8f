package dev.likes.service.admin.rules;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Http;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.LiveStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;

/** Rules are set through one instance, and met on another. */
@Behaviour
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ItemRulesTest {

    private static final String[] SETTINGS = {
        "likes.types.article.partitions=2",
        "likes.types.article.public-likers=true",
        "likes.types.article.public-rankings=true",
        "likes.types.article.ranking-windows=1h",
        "likes.types.comment.reactions=up,down",
        "likes.types.comment.events=per-change",
        "likes.types.listed.items=registered",
        "likes.types.selfie.self-likes=true",
        "likes.types.page.ids=text",
        "likes.types.review.access=services-write"
    };

    @AutoClose
    private final Site site = new Site();

    private final Instance admin = site.start(SETTINGS);
    private final Instance service = site.start(SETTINGS);

    @Test
    void onlyTheFieldsThatAreGivenAreSet() {
        long item = Site.newId();
        long owner = Site.newId();
        String path = "/api/v1/items/article/" + item;
        assertThat(service.service().get(path).text())
                .isEqualTo("{\"bizId\":\"" + item + "\",\"owner\":null,\"state\":\"open\"}");

        admin.setItem("article", item, "{\"owner\":\"" + owner + "\"}").ok();
        String locked = "{\"bizId\":\"" + item + "\",\"owner\":\"" + owner + "\",\"state\":\"locked\"}";
        assertThat(admin.setItem("article", item, "{\"state\":\"locked\"}").text())
                .isEqualTo(locked);
        assertThat(service.service().get(path).text()).isEqualTo(locked);
        assertThat(admin.setItem("article", item, "{\"owner\":null}").text())
                .endsWith("\"owner\":null,\"state\":\"locked\"}");
    }

    @Test
    void aBadStateOrOwnerChangesNothingAndOnlyServicesSetRules() {
        List<Long> items = Site.newIds(2);
        long item = items.get(0);
        assertProblem(
                admin.setItem("article", item, "{\"owner\":9,\"state\":\"closed\"}"),
                400,
                "invalid-request",
                "state",
                "locked");
        assertProblem(admin.setItem("article", item, "{\"state\":\"merged\"}"), 400, "invalid-request", "state");
        assertProblem(
                admin.setItem("article", item, "{\"state\":\"locked\",\"owner\":[9]}"), 400, "invalid-id", "owner");
        assertProblem(admin.setItem("article", item, "{\"ower\":9}"), 400, "invalid-request", "ower");
        String first = "{\"bizId\":" + item + ",\"state\":\"locked\"}";
        assertProblem(
                setItems("article", first + ",{\"bizId\":" + items.get(1) + ",\"state\":7}"),
                400,
                "invalid-request",
                "state");
        assertProblem(setItems("article", first + "," + first), 400, "invalid-request", "twice");
        assertProblem(setItems("article", first + ",null"), 400, "invalid-id", "bizId");
        assertProblem(
                service.signedIn(9, null).sendJson("PUT", "/api/v1/items/article/" + item, "{}"), 403, "forbidden");
        assertProblem(service.anonymous().get("/api/v1/items/article/" + item), 401, "unauthenticated");

        assertThat(service.like("article", item, 9).get("changed").booleanValue())
                .isTrue();
    }

    @Test
    void aThousandItemsAreSetAtOnce() {
        long owner = Site.newId();
        List<Long> items = Site.newIds(1001);
        List<String> entries = items.stream()
                .map(item -> "{\"bizId\":\"" + item + "\",\"owner\":\"" + owner + "\",\"state\":\"locked\"}")
                .toList();

        assertProblem(setItems("selfie", String.join(",", entries)), 400, "too-many-ids", "1000");
        eventually(() -> assertThat(setItems("selfie", String.join(",", entries.subList(0, 1000)))
                        .text())
                .isEqualTo("{\"updated\":1000}"));

        assertProblem(service.trySet("selfie", items.get(999), 7, true), 409, "item-locked");
        service.like("selfie", items.get(1000), 7);
    }

    @Test
    void anOwnerCannotLikeTheirOwnItemUnlessTheTypeAllowsIt() {
        long item = Site.newId();
        long owner = Site.newId();
        service.like("article", item, owner);
        Stream.of("article", "comment", "selfie")
                .forEach(type ->
                        admin.setItem(type, item, "{\"owner\":" + owner + "}").ok());

        assertThat(service.unlike("article", item, owner).get("changed").booleanValue())
                .isTrue();
        assertProblem(service.trySet("article", item, owner, true), 403, "own-item");
        assertProblem(
                service.as(owner).send("PUT", "/api/v1/likes/comment/" + item + "?reaction=down"), 403, "own-item");
        service.like("article", item, 7);
        service.like("selfie", item, owner);
        site.assertEverywhere(service, "article", item, 1);
    }

    @Test
    void aLockHoldsInCopiesAndThroughALossOfRedis() {
        long item = Site.newId();
        service.like("article", item, 7);
        double before = service.metric("likes_local_answers_total");
        until(
                "a copy",
                () -> service.count("article", item) == 1
                        && (!site.hasRedis() || service.metric("likes_local_answers_total") > before));

        admin.setItem("article", item, "{\"state\":\"locked\"}").ok();

        String locked = "{\"bizId\":\"" + item + "\",\"liked\":false,\"count\":1,\"locked\":true}";
        assertThat(statusOf(service.anonymous(), "article", item, "").toString())
                .isEqualTo(locked);
        site.redis().empty();
        assertThat(statusOf(service.anonymous(), "article", item, "").toString())
                .isEqualTo(locked);
        assertProblem(service.trySet("article", item, 7, false), 409, "item-locked");
        assertProblem(service.trySet("article", item, 8, true), 409, "item-locked");
        service.importCsv("article", "biz_id,user_id\n" + item + ",8\n").ok();
        admin.setItem("article", item, "{\"state\":\"open\"}").ok();
        assertThat(service.unlike("article", item, 7).get("count").longValue()).isEqualTo(1);
    }

    @Test
    void thePublicSeesNothingOfAHiddenItemAndServicesSeeTheTruth() {
        long item = Site.newId();
        long user = Site.newId();
        service.likeAll("article", item, 1, 30);
        service.like("article", item, user);
        Http browser = service.signedIn(user, null);
        List<String> lists =
                List.of("/api/v1/rankings/article", "/api/v1/rankings/article?window=1h", "/api/v1/me/likes/article");
        service.flush();
        lists.forEach(
                list -> eventually(() -> assertThat(browser.get(list).text()).contains("\"" + item + "\"")));
        try (var shown = LiveStream.open(service.anonymous(), "article", List.of("" + item));
                var truth = LiveStream.open(service.service(), "article", List.of("" + item))) {

            admin.setItem("article", item, "{\"state\":\"hidden\"}").ok();

            assertThat(statusOf(browser, "article", item, "&likers=3").toString())
                    .endsWith("\"liked\":false,\"count\":0,\"likers\":[]}");
            assertThat(browser.get("/api/v1/likes/article/" + item + "/users")
                            .ok()
                            .get("items"))
                    .isEmpty();
            assertThat(browser.get("/likes/list?bizIds=" + item).text()).isEqualTo("[]");
            assertProblem(service.trySet("article", item, user, false), 404, "unknown-item");
            lists.forEach(list -> eventually(
                    () -> assertThat(browser.get(list).ok().toString()).doesNotContain("\"" + item + "\"")));
            eventually(
                    () -> assertThat(shown.latest().get("" + item).get("count").longValue())
                            .isZero());

            assertThat(service.status("article", item, user)).isEqualTo(new LikeHttp.Status(true, 31));
            lists.forEach(list -> assertThat(service.as(user).get(list).text()).contains("\"" + item + "\""));
            assertThat(truth.latest().get("" + item).get("count").longValue()).isEqualTo(31);
        }
    }

    @Test
    void onATypeOfRegisteredItemsAnyOtherIsHidden() {
        long item = Site.newId();
        service.importCsv("listed", "biz_id,user_id\n" + item + ",8\n").ok();
        assertProblem(service.trySet("listed", item, 7, true), 404, "unknown-item");
        assertThat(statusOf(service.anonymous(), "listed", item, "")
                        .get("count")
                        .longValue())
                .isZero();

        admin.setItem("listed", item, "{}").ok();

        assertThat(service.like("listed", item, 7).get("count").longValue()).isEqualTo(2);
    }

    @Test
    void anyoneReadsATypeThatOnlyServicesWrite() {
        long item = Site.newId();
        service.like("review", item, 7);

        assertProblem(
                service.signedIn(8, null).send("PUT", "/api/v1/likes/review/" + item), 403, "forbidden", "services");
        assertThat(statusOf(service.anonymous(), "review", item, "")
                        .get("count")
                        .longValue())
                .isEqualTo(1);
    }

    @Test
    void anEntryNamesTheOwnerAndTheOwnerSeesWhatTheyReceived() {
        List<Long> items = Site.newIds(3);
        long owner = Site.newId();
        for (long item : items) {
            admin.setItem("comment", item, "{\"owner\":" + owner + "}").ok();
            service.likeAll("comment", item, 1, 2);
        }
        service.as(3)
                .send("PUT", "/api/v1/likes/comment/" + items.get(0) + "?reaction=down")
                .ok();
        admin.setItem("comment", items.get(2), "{\"state\":\"hidden\"}").ok();
        admin.setItem("article", items.get(0), "{\"owner\":" + owner + "}").ok();
        service.flush();

        assertThat(service.service().get("/api/v1/users/" + owner + "/received").text())
                .isEqualTo(
                        "{\"types\":{\"article\":{\"count\":0},\"comment\":{\"count\":4,\"counts\":{\"up\":4,\"down\":1}}}}");
        eventually(() -> assertThat(site.events.entries("comment"))
                .filteredOn(entry -> entry.get("bizId").stringValue().equals("" + items.get(0)))
                .extracting(entry -> entry.path("owner").asString(""))
                .containsExactly("" + owner, "" + owner, "" + owner));
    }

    @Test
    void aBlockedUserCannotLikeButKeepsAndTakesBackTheirLikes() {
        List<Long> items = Site.newIds(3);
        long user = Site.newId();
        service.like("article", items.get(0), user);
        service.like("article", items.get(1), user);

        assertThat(admin.setBlocked(user, true).text()).isEqualTo("{\"blocked\":true}");

        assertProblem(service.trySet("article", items.get(2), user, true), 403, "user-blocked");
        assertThat(service.unlike("article", items.get(1), user).get("changed").booleanValue())
                .isTrue();
        service.flush();
        site.redis().empty();
        try (Instance later = site.start(SETTINGS)) {
            assertProblem(
                    later.signedIn(user, null).send("PUT", "/api/v1/likes/article/" + items.get(2)),
                    403,
                    "user-blocked");
        }
        assertThat(service.service().get("/api/v1/users/" + user + "/block").text())
                .isEqualTo("{\"blocked\":true}");
        assertThat(service.status("article", items.get(0), user).liked()).isTrue();
        admin.setBlocked(user, false).ok();
        service.like("article", items.get(2), user);
    }

    @Test
    void allOfAUsersLikesComeInPagesThatSkipAndRepeatNothing() {
        long user = Site.newId();
        long item = Site.newId();
        String row = "\n" + item + "," + user + ",2020-01-02T03:04:05Z";
        Stream.of("article", "selfie", "review")
                .forEach(type ->
                        service.importCsv(type, "biz_id,user_id,liked_at" + row).ok());
        service.importCsv("comment", "biz_id,user_id,liked_at,reaction" + row + ",down")
                .ok();
        service.unlike("review", item, user);
        long newest = Site.newId();
        service.like("comment", newest, user);

        List<String> seen = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = admin.service()
                    .get("/api/v1/users/" + user + "/likes?limit=1&cursor=" + cursor)
                    .ok();
            page.get("items")
                    .forEach(like -> seen.add(like.get("bizType").stringValue() + " "
                            + like.get("bizId").stringValue() + " "
                            + like.path("reaction").asString("-")));
            cursor = page.get("next").isNull() ? null : page.get("next").stringValue();
        }

        assertThat(seen)
                .startsWith("comment " + newest + " up")
                .hasSize(4)
                .contains("article " + item + " -", "selfie " + item + " -", "comment " + item + " down");
        assertProblem(service.signedIn(user, null).get("/api/v1/users/" + user + "/likes"), 403, "forbidden");
    }

    @Test
    void aStatusNamesFriendsAndTheUsersOfAnyReaction() {
        long item = Site.newId();
        service.like("comment", item, 7);
        service.as(8)
                .send("PUT", "/api/v1/likes/comment/" + item + "?reaction=down")
                .ok();
        String query = "/api/v1/likes/comment/query";
        String asked = "{\"bizIds\":[" + item + ",1],\"among\":[\"7\",8,9]";

        assertThat(service.service()
                        .sendJson("POST", query, asked + "}")
                        .ok()
                        .findValues("among")
                        .toString())
                .isEqualTo("[[\"7\"], []]");
        assertThat(service.service()
                        .sendJson("POST", query, asked + ",\"reaction\":\"down\"}")
                        .ok()
                        .at("/items/0/among")
                        .toString())
                .isEqualTo("[\"8\"]");
        assertThat(statusOf(service.service(), "comment", item, "&likers=3&reaction=down")
                        .get("likers")
                        .toString())
                .isEqualTo("[\"8\"]");
        assertProblem(service.anonymous().sendJson("POST", query, asked + "}"), 401, "unauthenticated");
        assertProblem(
                service.service().sendJson("POST", query, "{\"bizIds\":[1],\"among\":" + Site.newIds(201) + "}"),
                400,
                "too-many-ids",
                "among");
        assertProblem(
                service.service()
                        .sendJson(
                                "POST",
                                query,
                                "{\"bizIds\":" + Site.newIds(11) + ",\"among\":" + Site.newIds(200) + "}"),
                400,
                "too-many-ids",
                "2000");
    }

    @Test
    void anImportedItemMayLeadToTheTextIdNull() {
        admin.importCsv("page/items", "biz_id,state,into\n/old,merged,null\n/other,locked,NULL\n")
                .ok();

        assertThat(admin.operator().get("/admin/v1/export/page/items").text().lines())
                .contains("/old,,merged,null", "/other,,locked,");
    }

    @Test
    void itemsAndBlocksGoThroughExportAndImport() {
        List<Long> items = Site.newIds(4);
        long owner = Site.newId();
        long banned = Site.newId();
        service.importCsv("listed", "biz_id,user_id\n" + items.get(2) + ",8\n").ok();
        String file = "\uFEFFID;author;State;into;title\r\n" + items.get(0) + ";" + owner + ";Locked;;a\r\n"
                + items.get(1) + ";NULL;;;b\r\n" + items.get(2) + ";;merged;" + items.get(1) + ";c\r\n" + items.get(3)
                + ";;closed;;d\r\n";
        String path = "listed/items?columns=biz_id:id,owner:author";

        JsonNode planned = admin.importCsv(path + "&dry-run=true", file).ok();
        assertProblem(service.trySet("listed", items.get(1), 7, true), 404, "unknown-item");
        assertThat(admin.importCsv(path, file).ok()).isEqualTo(planned);
        assertThat(planned.toString()).contains("\"updated\":3,\"rejected\":1", "\"line\":5", "closed", "[\"title\"]");
        assertThat(admin.importCsv("users/blocked", "user_id\n" + banned + "\n")
                        .ok()
                        .get("updated")
                        .longValue())
                .isEqualTo(1);

        assertProblem(service.trySet("listed", items.get(1), banned, true), 403, "user-blocked");
        assertThat(service.like("listed", items.get(2), 7).get("count").longValue())
                .isEqualTo(2);
        String exported = admin.operator().get("/admin/v1/export/listed/items").text();
        assertThat(exported.replace("'", "").lines())
                .contains(
                        "biz_id,owner,state,into",
                        items.get(0) + "," + owner + ",locked,",
                        items.get(1) + ",,open,",
                        items.get(2) + ",,merged," + items.get(1));
        admin.importCsv("review/items", exported).ok();
        assertThat(admin.importCsv(
                                "review/items",
                                "biz_id,state\n" + items.get(2) + ",locked\n" + items.get(1) + ",open\n")
                        .text())
                .contains("\"updated\":1,\"rejected\":1", "\"line\":2", "has been merged");
        assertThat(admin.operator().get("/admin/v1/export/review/items").text().lines())
                .containsExactlyInAnyOrderElementsOf(exported.lines().toList());
        assertThat(admin.operator()
                        .get("/admin/v1/export/users/blocked")
                        .text()
                        .replace("'", "")
                        .lines())
                .startsWith("user_id")
                .contains("" + banned);
        assertProblem(
                admin.importCsv("listed/items", "biz_id,state\n" + items.get(1) + ",locked\n2,\"open\n"),
                400,
                "invalid-file",
                "quote");
        service.like("listed", items.get(1), 9);
    }

    private Http.Reply setItems(String type, String entries) {
        return admin.service().sendJson("POST", "/api/v1/items/" + type, "{\"items\":[" + entries + "]}");
    }

    private static JsonNode statusOf(Http caller, String type, long item, String more) {
        return caller.get("/api/v1/likes/" + type + "?bizIds=" + item + more)
                .ok()
                .at("/items/0");
    }
}
