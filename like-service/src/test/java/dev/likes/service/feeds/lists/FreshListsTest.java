package dev.likes.service.feeds.lists;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.inParallel;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.NeedsRedis;
import dev.likes.service.Site;
import dev.likes.service.engine.Bulk;
import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import dev.likes.service.redis.Attempt;
import dev.likes.service.redis.LikeWrites;
import dev.likes.service.store.BizTypes;
import dev.likes.testkit.RedisServer;
import dev.likes.testkit.Server;
import dev.likes.testkit.TextHttp;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** One instance writes, and the other lists. */
@Behaviour
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FreshListsTest {

    private static final String[] SETTINGS = {
        "likes.types.article.partitions=3",
        "likes.types.comment.reactions=up,down",
        "likes.types.comment.public-likers=true",
        "likes.backlog.soft-limit=100000"
    };

    @AutoClose
    private final Site site = new Site();

    private final Instance writer = site.start(SETTINGS);
    private final Instance reader = site.start(SETTINGS);

    @Test
    void aLikeIsListedAtOnceAndAnUnlikeIsGoneAtOnce() {
        long user = Site.newId();
        long item = Site.newId();
        writer.like("article", item, user);
        JsonNode unflushed = mine(user, "").get("items");
        assertThat(unflushed.findValuesAsString("bizId")).containsExactly("" + item);
        assertThat(site.database().has("article", item, user)).isNotEqualTo(site.hasRedis());
        writer.flush();
        assertThat(mine(user, "").get("items")).as("with the same time").isEqualTo(unflushed);

        writer.unlike("article", item, user);
        assertThat(mine(user, "").get("items")).isEmpty();
        assertThat(likers(item)).isEmpty();
        assertThat(site.database().has("article", item, user)).isEqualTo(site.hasRedis());
    }

    @Test
    void aCursorNeitherSkipsNorRepeatsAcrossAFlush() {
        long user = Site.newId();
        List<Long> items = Site.newIds(60);
        items.subList(0, 25).forEach(item -> writer.like("article", item, user));
        writer.flush();
        items.subList(25, 60).forEach(item -> writer.like("article", item, user));
        items.subList(5, 22).forEach(item -> writer.unlike("article", item, user));

        List<String> seen = new ArrayList<>();
        String cursor = "";
        do {
            JsonNode page = mine(user, "?limit=7&cursor=" + cursor);
            seen.addAll(page.get("items").findValuesAsString("bizId"));
            cursor = page.get("next").asString("");
            if (seen.size() == 14) {
                writer.flush();
            }
        } while (!cursor.isEmpty());
        assertThat(seen)
                .hasSize(43)
                .isEqualTo(mine(user, "?limit=100").get("items").findValuesAsString("bizId"));
    }

    @Test
    void unflushedUnlikesThatHideManyStoredRowsLeaveAFullPage() {
        long item = Site.newId();
        writer.importCsv(
                        "article",
                        IntStream.rangeClosed(1, 60)
                                .mapToObj(user -> item + "," + user + "," + (1_700_000_000 + user) + "\n")
                                .collect(joining("", "biz_id,user_id,liked_at\n", "")))
                .ok();
        assertThat(newest("article", item, 3)).containsExactly("60", "59", "58");
        inParallel(55, 4, i -> writer.unlike("article", item, 60 - i));

        assertThat(reader.service()
                        .get("/api/v1/likes/article/" + item + "/users?limit=2")
                        .ok()
                        .get("items")
                        .findValuesAsString("userId"))
                .containsExactly("5", "4");
        assertThat(newest("article", item, 10)).containsExactly("5", "4", "3", "2", "1");
    }

    @Test
    void aSwitchMovesAnItemFromOneReactionsListToTheOthers() {
        long user = Site.newId();
        String item = "" + Site.newId();
        var votes = new TextHttp(writer, "comment");
        votes.react(item, "" + user, "up", true).ok();
        writer.flush();
        assertThat(newest("comment", Long.parseLong(item), 1)).containsExactly("" + user);
        writer.like("comment", Long.parseLong(item), 1);
        votes.react(item, "" + user, "down", true).ok();

        assertThat(reader.as(user).get("/api/v1/me/likes/comment").ok().get("items"))
                .isEmpty();
        assertThat(reader.as(user)
                        .get("/api/v1/me/likes/comment?reaction=down")
                        .ok()
                        .get("items")
                        .findValuesAsString("bizId"))
                .containsExactly(item);
        assertThat(newest("comment", Long.parseLong(item), 3)).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void theNewestLikersAreTheStartOfTheListThroughFlushesAndAnEmptiedRedis(long seed) {
        var random = new Random(seed);
        long item = Site.newId();
        List<Long> users = Site.newIds(30);
        Set<String> liking = new HashSet<>();
        for (int step = 1; step <= 120; step++) {
            long user = users.get(random.nextInt(users.size()));
            boolean liked = step < 70 ? random.nextInt(8) > 0 : random.nextInt(4) == 0;
            writer.trySet("article", item, user, liked).ok();
            liking.remove("" + user);
            if (liked) {
                liking.add("" + user);
            }
            if (step % 25 == 0) {
                writer.flush();
            }
            if (step == 50) {
                site.redis().empty();
            }
            List<String> all = likers(item);
            assertThat(all).containsExactlyInAnyOrderElementsOf(liking);
            assertThat(newest("article", item, 10))
                    .as("step %d", step)
                    .isEqualTo(all.subList(0, Math.min(10, all.size())));
        }
    }

    @Test
    @NeedsRedis
    void likersThatHaveBeenReadOnceNeedNoStore() {
        long item = Site.newId();
        writer.like("article", item, 1);
        writer.like("article", item, 2);
        writer.flush();
        assertThat(newest("article", item, 3)).containsExactly("2", "1");
        site.deployment.store().pause();
        try {
            writer.like("article", item, 3);
            writer.unlike("article", item, 1);
            assertThat(newest("article", item, 3)).containsExactly("3", "2");
        } finally {
            site.deployment.store().resume();
        }
    }

    @Test
    @NeedsRedis
    void aBacklogTooLongToLayOverAListIsFlushedFirst() {
        long user = Site.newId();
        writer.like("comment", 1, user);
        Partition partition = writer.bean(BizTypes.class).named("comment").partitionOf(1);

        // Likes that are taken back again make a long backlog, and a short flush.
        var key = new LikeKey(1, 1);
        List<Attempt> toggles = IntStream.range(0, 500)
                .mapToObj(i -> Attempt.first(new Change(key, i % 2 == 0, Change.NOW, Change.Cause.USER)))
                .toList();
        IntStream.range(0, 101)
                .forEach(i -> writer.bean(LikeWrites.class).write(partition, toggles, Bulk.NO_CLICK_STANDS));
        assertThat(writer.report("comment").get("unflushed").longValue()).isGreaterThan(50_000);

        eventually(() -> assertThat(
                        reader.as(user).get("/api/v1/me/likes/comment").ok().get("items"))
                .hasSize(1));
        assertThat(site.database().has("comment", 1, user)).isTrue();
    }

    @Test
    @NeedsRedis
    void withRedisAwayAListIsRefusedRatherThanStale() {
        List<RedisServer> masters = site.redis().masters();
        masters.forEach(Server::pause);
        try {
            assertProblem(reader.as(1).get("/api/v1/me/likes/article"), 503, "redis-unavailable");
        } finally {
            masters.forEach(Server::resume);
        }
        eventually(() -> {
            mine(1, "");
            writer.like("article", 1, 1);
        });
    }

    @Test
    void likersNeedTheRightOfTheLikersRouteAndHaveLimits() {
        String many = LongStream.rangeClosed(1, 101).mapToObj(Long::toString).collect(joining(","));
        assertProblem(reader.anonymous().get("/api/v1/likes/article?bizIds=1&likers=3"), 401, "unauthenticated");
        assertThat(reader.anonymous()
                        .get("/api/v1/likes/comment?bizIds=1&likers=3")
                        .ok()
                        .at("/items/0/likers"))
                .hasToString("[]");
        assertThat(reader.anonymous()
                        .get("/api/v1/likes/comment?bizIds=1")
                        .ok()
                        .at("/items/0")
                        .has("likers"))
                .isFalse();
        for (String bad : List.of("0", "11", "-1", "many", "", "1&likers=2")) {
            assertProblem(
                    reader.service().get("/api/v1/likes/article?bizIds=1&likers=" + bad),
                    400,
                    "invalid-request",
                    "likers",
                    "10");
        }
        assertProblem(
                reader.service().sendJson("POST", "/api/v1/likes/article/query", "{\"bizIds\":[1],\"likers\":2.5}"),
                400,
                "invalid-request",
                "likers");
        assertProblem(
                reader.service().get("/api/v1/likes/article?likers=1&bizIds=" + many), 400, "too-many-ids", "100");
    }

    private JsonNode mine(long user, String query) {
        return reader.as(user).get("/api/v1/me/likes/article" + query).ok();
    }

    private List<String> likers(long item) {
        return reader.service()
                .get("/api/v1/likes/article/" + item + "/users?limit=100")
                .ok()
                .get("items")
                .findValuesAsString("userId");
    }

    private List<String> newest(String type, long item, int count) {
        return reader.service()
                .sendJson(
                        "POST",
                        "/api/v1/likes/" + type + "/query",
                        "{\"bizIds\":[\"" + item + "\"],\"likers\":" + count + "}")
                .ok()
                .at("/items/0/likers")
                .valueStream()
                .map(JsonNode::stringValue)
                .toList();
    }
}
