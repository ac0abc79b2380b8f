package dev.likes.service.admin;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.LikeHttp;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@Behaviour
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RemovalTest {

    @AutoClose
    private final Site site = new Site();

    private final Instance service =
            site.start("likes.types.article.partitions=2", "likes.types.comment.events=per-change");

    @Test
    void anErasedUsersFlushedAndUnflushedLikesAreGoneEverywhereAndCountedDownOnce() {
        long user = Site.newId();
        List<Long> items = Site.newIds(3);
        items.forEach(item -> service.like("article", item, 1));
        service.like("article", items.get(0), user);
        service.like("comment", items.get(0), user);
        site.assertEverywhere(service, "comment", items.get(0), 1);
        service.like("article", items.get(1), user);

        assertThat(service.service()
                        .send("DELETE", "/api/v1/users/" + user + "/likes")
                        .text())
                .isEqualTo("{\"removed\":3}");
        assertThat(service.service()
                        .send("DELETE", "/api/v1/users/" + user + "/likes")
                        .text())
                .isEqualTo("{\"removed\":0}");
        site.redis().empty();

        assertThat(service.statuses(service.as(user), "article", items).values())
                .containsOnly(new LikeHttp.Status(false, 1));
        site.assertEverywhere(service, "article", items.stream().collect(toMap(item -> item, item -> 1L)));
        site.assertEverywhere(service, "comment", items.get(0), 0);
        assertThat(site.events.entries("comment"))
                .extracting(entry -> entry.get("cause").stringValue())
                .containsExactly("user", "removal");
    }

    @Test
    void aPurgeEmptiesOneItemAndLeavesItsNeighbours() {
        List<Long> items = Site.newIds(3);
        service.importCsv(
                        "article",
                        LongStream.rangeClosed(1, 5000)
                                .mapToObj(user -> items.get(1) + "," + user + "\n")
                                .collect(joining("", "biz_id,user_id\n", "")))
                .ok();
        site.redis().empty();
        items.forEach(item -> service.like("article", item, 9999));

        assertThat(service.operator()
                        .send("DELETE", "/api/v1/likes/article/" + items.get(1) + "/users")
                        .text())
                .isEqualTo("{\"removed\":5001}");
        site.assertEverywhere(service, "article", Map.of(items.get(0), 1L, items.get(1), 0L, items.get(2), 1L));
        assertThat(service.like("article", items.get(1), 42).toString()).contains("\"count\":1,\"changed\":true");
    }
}
