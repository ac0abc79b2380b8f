package dev.likes.service.http;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.NumbersOnly;
import dev.likes.service.Site;
import dev.likes.service.engine.Bulk;
import dev.likes.service.engine.Engine;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdReader;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.NameTable;
import dev.likes.testkit.Database;
import dev.likes.testkit.Http;
import dev.likes.testkit.TextHttp;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;

@Behaviour
@NumbersOnly
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TextIdsTest {
    private static final List<String> TRICKY = List.of(
            "<img src=x onerror=alert(1)>",
            "=1+1",
            "a\"b,c",
            "'; --",
            "{$gt:\"\"}",
            "'=x",
            "@a",
            "-1",
            "NULL",
            "1.87E+18",
            "\uFFFD",
            "\"q\"",
            "0",
            ".",
            "..",
            "a;b",
            "a\\b",
            "100%",
            "a+b");

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start(
            "likes.auth.user-ids=text",
            "likes.types.article.ids=text",
            "likes.types.article.partitions=2",
            "likes.types.post.ids=text",
            "likes.types.post.events=per-change",
            "likes.types.copy.ids=text",
            "likes.types.video.ids=uuid");
    private final TextHttp articles = new TextHttp(service, "article");
    private final Database stored = site.deployment.database();

    @Test
    void idsThatACollationWouldConfuseStayApart() {
        List<String> ids =
                List.of("a", "A", "e", "é", "e\u0301", "👍", "👎", "7", "007", "x".repeat(512), "中".repeat(170));
        Map<String, Long> counts = new HashMap<>();
        for (String id : ids) {
            counts.put(id, ids.indexOf(id) + 1L);
            IntStream.rangeClosed(0, ids.indexOf(id))
                    .forEach(user -> assertThat(articles.setByBody(id, "auth0|" + user, true)
                                    .ok()
                                    .get("bizId")
                                    .stringValue())
                            .isEqualTo(id));
        }
        service.flush();
        site.redis().empty();

        assertThat(articles.counts(ids)).isEqualTo(counts);
        assertThat(storedCounts("article")).containsAllEntriesOf(counts);
        eventually(() -> assertThat(site.events.column("article", id -> id)).containsAllEntriesOf(counts));
        assertThat(articles.status("a", "AUTH0|0").ok().at("/items/0/liked").booleanValue())
                .isFalse();
        assertThat(walk(articles.as("auth0|0"), "/api/v1/me/likes/article", "bizId"))
                .containsExactlyInAnyOrderElementsOf(ids);
        assertThat(walk(service.service(), "/api/v1/likes/article/007/users", "userId"))
                .hasSize(9)
                .contains("auth0|8");
        assertThat(service.operator()
                        .post("/admin/v1/verify/article")
                        .ok()
                        .get("mismatches")
                        .longValue())
                .isZero();
    }

    @Test
    void anIdIsDecodedOnceInAnAddressAndNeverInABodyOrAFile() {
        String id = "/posts/中文 1";
        articles.setByPath(id, "path", true).ok();
        articles.setByBody(id, "body", true).ok();
        service.importCsv("article", "biz_id,user_id\n" + id + ",file\n").ok();
        articles.setByBody("/posts/%E4%B8%AD%E6%96%87 1", "body", true).ok();

        assertThat(articles.status(id, "file").ok().get("items").toString())
                .isEqualTo("[{\"bizId\":\"" + id + "\",\"liked\":true,\"count\":3}]");
        assertThat(articles.setByPath("/posts/%E4%B8%AD%E6%96%87 1", "path", true)
                        .ok()
                        .get("count")
                        .longValue())
                .isEqualTo(2);
        assertThat(articles.as("path")
                        .get("/likes/list?bizIds=5," + TextHttp.encode(id))
                        .ok()
                        .toString())
                .isEqualTo("[\"" + id + "\"]");
    }

    @Test
    void idsThatLookLikeCodeStayTextThroughEventsAnExportAndAnImport() {
        var posts = new TextHttp(service, "post");
        for (String id : TRICKY) {
            posts.setByBody(id, id.replace('\uFFFD', '?'), true).ok();
        }

        String export = service.operator().get("/admin/v1/export/post").text();
        assertThat(service.importCsv("copy", export).ok().get("added").longValue())
                .isEqualTo(TRICKY.size());

        assertThat(export).doesNotContainPattern("(?m)(^|,)\"?[=+@-]");
        assertThat(service.operator().get("/admin/v1/export/copy").text().lines())
                .containsExactlyInAnyOrderElementsOf(export.lines().toList());
        assertThat(storedCounts("copy").keySet()).containsExactlyInAnyOrderElementsOf(TRICKY);
        eventually(() -> assertThat(site.events.entries("post"))
                .extracting(entry -> entry.get("bizId").stringValue() + " "
                        + entry.get("userId").stringValue())
                .containsExactlyElementsOf(TRICKY.stream()
                        .map(id -> id + " " + id.replace('\uFFFD', '?'))
                        .toList()));
    }

    @Test
    void aBadIdIsRefusedAndChangesNothing() {
        service.flush();
        for (String id : List.of("", " a", "a ", "a\u00A0", "a\nb", "a\u0085b", "x".repeat(2049), "中".repeat(683))) {
            assertProblem(articles.setByBody(id, "u", true), 400, "invalid-id", "bizId");
        }
        for (String json : List.of("1.5", "1e3", "true", "[]", "null", "\"\\ud83d\"")) {
            assertProblem(
                    articles.as("u")
                            .sendJson("POST", "/api/v1/likes/article", "{\"liked\":true,\"bizId\":" + json + "}"),
                    400,
                    "invalid-id");
        }
        for (String path : List.of("%20a", "a%0Ab", "%FF", "%E4%B8")) {
            assertThat(articles.as("u")
                            .send("PUT", "/api/v1/likes/article/" + path)
                            .status())
                    .as(path)
                    .isEqualTo(400);
        }
        assertThat(articles.as("u").get("/api/v1/likes/article?bizIds=%FF").status())
                .isEqualTo(400);
        assertProblem(articles.setByBody("a", "u".repeat(256), true), 400, "invalid-id", "X-User-Id");
        assertProblem(new TextHttp(service, "video").setByBody("42", "u", true), 400, "invalid-id", "UUID");
        assertThat(service.report("article").get("unflushed").longValue()).isZero();
    }

    @Test
    void aFileThatIsNotUtf8OrWasRoundedIsRejectedWithItsCause() {
        byte[] file = "biz_id,user_id\n赞,u\n1.87123E+18,u\nNULL,u\n  padded , \"u\"\n"
                .getBytes(java.nio.charset.Charset.forName("GBK"));

        JsonNode report = service.importCsv("article", HttpRequest.BodyPublishers.ofByteArray(file))
                .ok();

        assertThat(report.get("rejectedRows").toString())
                .contains("save the file as UTF-8", "rounded by a spreadsheet", "is empty");
        assertThat(articles.status("padded", "u").ok().at("/items/0/liked").booleanValue())
                .isTrue();
    }

    @Test
    void aUuidIsTakenInAnyCaseAndRankedBeforeItsFirstFlush() {
        var videos = new TextHttp(service, "video");
        String id = UUID.randomUUID().toString();
        videos.setByPath(id, "one", true).ok();

        assertThat(videos.setByBody(id.toUpperCase(Locale.ROOT), "two", true)
                        .ok()
                        .toString())
                .contains("\"bizId\":\"" + id + "\"", "\"count\":2");
        assertThat(service.service()
                        .get("/api/v1/rankings/video")
                        .ok()
                        .get("items")
                        .toString())
                .isEqualTo("[{\"bizId\":\"" + id + "\",\"count\":2}]");
    }

    @Test
    void twoNamesWithOneNumberKeepTheFirstAndAreCounted() {
        BizType type = service.bean(BizTypes.class).named("article");
        long number = service.bean(IdReader.class).item(type, "bizId", "first").number();
        articles.setByBody("first", "u", true).ok();

        Bulk run = service.bean(Engine.class).bulk(type);
        run.apply(
                List.of(new Change(new Id(number, "second"), Id.of(9), true, Change.NOW, Change.Cause.USER)),
                Bulk.NO_CLICK_STANDS);
        run.finish();

        assertThat(storedCounts("article")).containsEntry("first", 2L).doesNotContainKey("second");
        assertThat(service.metric("likes_id_collisions_total")).isEqualTo(1);
    }

    @Test
    void aStatusStoresNoNameAndErasingAUserDeletesTheirs() {
        articles.status("only-read", "reader").ok();
        articles.setByBody("kept", "leaver", true).ok();
        service.flush();
        assertThat(stored.userNames().values()).contains("leaver").doesNotContain("reader");

        assertThat(service.service()
                        .send("DELETE", "/api/v1/users/leaver/likes")
                        .ok()
                        .get("removed")
                        .longValue())
                .isEqualTo(1);

        assertThat(stored.userNames().values()).doesNotContain("leaver");
        assertThat(stored.itemNames("article").values()).contains("kept").doesNotContain("only-read");
    }

    @Test
    void aLikeThatRacesWithAnErasureKeepsItsName() {
        articles.setByBody("before", "racer", true).ok();
        service.flush();
        long number = service.bean(IdReader.class).user("userId", "racer").number();
        NameTable names = service.bean(NameTable.class);

        names.markForDeletion(number, "token");
        articles.setByBody("during", "racer", true).ok();
        service.flush();
        names.deleteIfMarked(number, "token");

        assertThat(stored.userNames()).containsEntry(number, "racer");
    }

    private Map<String, Long> storedCounts(String type) {
        Map<Long, String> names = stored.itemNames(type);
        return stored.counts(type).entrySet().stream()
                .collect(toMap(
                        item -> names.getOrDefault(item.getKey(), item.getKey().toString()), Map.Entry::getValue));
    }

    private static List<String> walk(Http caller, String list, String field) {
        List<String> all = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = caller.get(list + "?limit=2&cursor=" + cursor).ok();
            page.get("items").forEach(item -> all.add(item.get(field).stringValue()));
            cursor = page.get("next").stringValue(null);
        }
        return all;
    }
}
