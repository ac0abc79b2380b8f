package dev.likes.service.admin;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@Behaviour
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MergeTest {
    @AutoClose
    private final Site site = new Site();

    private final Instance service =
            site.start("likes.types.article.partitions=2", "likes.types.article.events=per-change");

    @Test
    void aUsersLikesOfEveryTypeMoveWithTheirTimes() {
        long visitor = Site.newId();
        long member = Site.newId();
        List<Long> items = Site.newIds(2);
        service.importCsv(
                        "article",
                        "biz_id,user_id,liked_at\n" + items.get(0) + "," + visitor + ",2020-01-02T03:04:05Z\n")
                .ok();
        service.like("article", items.get(1), visitor);
        service.like("article", items.get(1), member);
        service.like("comment", items.get(0), visitor);

        assertThat(merge("/api/v1/users/" + visitor, member).ok().toString()).isEqualTo("{\"moved\":2,\"dropped\":1}");

        site.assertEverywhere(service, "article", Map.of(items.get(0), 1L, items.get(1), 1L));
        assertThat(site.database().records("comment").get(items.get(0))).containsExactly(member);
        assertThat(service.as(member)
                        .get("/api/v1/me/likes/article")
                        .ok()
                        .at("/items/1/likedAt")
                        .stringValue())
                .isEqualTo("2020-01-02T03:04:05Z");
        assertThat(site.events.entries("article"))
                .filteredOn(entry ->
                        entry.get("bizId").stringValue().equals(items.get(0).toString()))
                .extracting(entry -> entry.get("cause").stringValue() + " "
                        + entry.get("userId").stringValue())
                .containsExactly("import " + visitor, "import " + member, "removal " + visitor);
        assertThat(site.database().userNames().values()).doesNotContain(Long.toString(visitor));
    }

    @Test
    void anItemsLikesMove() {
        long old = Site.newId();
        long renamed = Site.newId();
        service.like("article", old, Site.id(1));
        service.likeAll("article", old, 2, 600);
        service.likeAll("article", renamed, 591, 610);

        assertThat(merge("/api/v1/likes/article/" + old, renamed).ok().toString())
                .isEqualTo("{\"moved\":590,\"dropped\":10}");

        site.assertEverywhere(service, "article", renamed, 610);
        assertThat(site.database().records("article")).doesNotContainKey(old);
        eventually(() -> assertThat(site.events.column("article")).containsEntry(old, 0L));
    }

    @Test
    void onlyAServiceMergesAndNeverIntoItself() {
        assertProblem(merge("/api/v1/users/7", 7), 400, "invalid-request", "into");
        assertProblem(merge("/api/v1/likes/article/7", 7), 400, "invalid-request", "into");
        assertProblem(service.service().sendJson("POST", "/api/v1/users/7/merge", "{}"), 400, "invalid-id", "into");
        assertProblem(
                service.anonymous()
                        .with("Authorization", "Bearer " + Deployment.jwtOf(7))
                        .sendJson("POST", "/api/v1/users/8/merge", "{\"into\":7}"),
                403,
                "forbidden");
    }

    private Http.Reply merge(String source, long into) {
        return service.service().sendJson("POST", source + "/merge", "{\"into\":" + into + "}");
    }
}
