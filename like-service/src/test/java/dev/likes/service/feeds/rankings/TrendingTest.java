package dev.likes.service.feeds.rankings;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.until;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.NeedsServer;
import dev.likes.service.Site;
import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Like;
import dev.likes.service.model.Window;
import dev.likes.service.runtime.lifecycle.Startup;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.Ledger;
import dev.likes.service.store.Trends;
import dev.likes.testkit.TextHttp;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;

@Behaviour
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TrendingTest {

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start(
            "likes.types.article.ranking-windows=1h,7d",
            "likes.types.article.partitions=2",
            "likes.types.comment.ranking-windows=24h",
            "likes.types.comment.reactions=up,down",
            "likes.types.song.ranking-windows=24h",
            "likes.types.poem.events=none",
            "likes.types.film.events=none");

    @Test
    void aWindowCountsTheLikesMadeWithinItThatStillStand() {
        List<Long> items = Site.newIds(3);
        importLikes(service, "article", items.get(0), 1, 9, Duration.ofDays(8));
        importLikes(service, "article", items.get(1), 1, 4, Duration.ofDays(2));
        importLikes(service, "article", items.get(2), 1, 2, Duration.ofMinutes(10));
        service.like("article", items.get(0), 10);
        service.unlike("article", items.get(0), 1);
        service.unlike("article", items.get(1), 1);
        service.flush();

        awaitRanking(service, "article?window=7d", items.get(1) + "=3", items.get(2) + "=2", items.get(0) + "=1");
        awaitRanking(service, "article?window=3600s", items.get(2) + "=2", items.get(0) + "=1");
        awaitRanking(service, "article?window=168h&limit=1", items.get(1) + "=3");
        assertThat(verify(service, "article").get("mismatches").longValue()).isZero();
    }

    @Test
    void aUserWhoLikesAgainFiftyTimesCountsOnceAndASwitchMovesTheVote() {
        long item = Site.newId();
        long other = Site.newId();
        for (int i = 0; i < 50; i++) {
            service.unlike("comment", item, 1);
            service.like("comment", item, 1);
            if (i % 10 == 0) {
                service.flush();
            }
        }
        service.like("comment", other, 1);
        service.flush();
        new TextHttp(service, "comment").react("" + other, "1", "down", true).ok();
        service.flush();

        awaitRanking(service, "comment?window=24h", item + "=1");
        awaitRanking(service, "comment?window=24h&reaction=down", other + "=1");
    }

    @Test
    void verifyFindsAWrongTrendAndRepairMendsIt() {
        long item = Site.newNumber();
        importLikes(service, "song", item, 1, 3, Duration.ofHours(1));
        site.database().deleteRecord("song", item, 1);
        site.database().setCount("song", item, 2);
        site.redis().empty();

        assertThat(verify(service, "song").get("examples").findValuesAsString("kind"))
                .containsExactly("stored-trend");
        verify(service, "song?repair=true");
        assertThat(verify(service, "song").get("mismatches").longValue()).isZero();
        awaitRanking(service, "song?window=24h", item + "=2");
    }

    @Test
    void oldBucketsDoNotCountEvenBeforeTheyAreClearedAwayAndAnUnwantedWindowIsDropped() {
        try (var own = new Site()) {
            Instance alone = own.start("likes.types.article.ranking-windows=1h");
            Trends trends = alone.bean(Trends.class);
            WindowUpkeep upkeep = alone.bean(WindowUpkeep.class);
            BizType type = alone.bean(BizTypes.class).named("article");
            alone.bean(Startup.class).stopUpkeep();
            // Half an hour ago, the window still had the likes that are 80 minutes old now.
            long earlier = System.currentTimeMillis() - Duration.ofMinutes(30).toMillis();
            until("a fill", () -> {
                upkeep.pass(() -> earlier);
                return trends.windows().get(0).phase() == Window.Phase.READY
                        && trends.windows().get(0).startAt(earlier)
                                == trends.windows().get(0).firstBucket();
            });
            long old = Instant.now().minus(Duration.ofMinutes(80)).toEpochMilli();
            alone.importCsv(
                            "article",
                            IntStream.range(0, 300)
                                    .mapToObj(i -> (2 + i / 2) + "," + (1 + i % 2) + "," + old + "\n")
                                    .collect(joining("", "biz_id,user_id,liked_at\n", "")))
                    .ok();
            importLikes(alone, "article", 1, 1, 1, Duration.ofMinutes(1));
            Window window = trends.windows().get(0);
            assertThat(trends.top(type.like(), window, 1000)).hasSize(151);
            awaitRanking(alone, "article?window=1h", "1=1");

            upkeep.pass(System::currentTimeMillis);
            assertThat(trends.top(type.like(), window, 1000)).hasSize(1);
            upkeep.pass(() -> System.currentTimeMillis() + Duration.ofHours(2).toMillis());
            assertThat(trends.top(type.like(), window, 1000)).isEmpty();
            assertThat(trends.windows()).noneMatch(left -> left.phase() == Window.Phase.READY);
        }
    }

    @Test
    @Timeout(300)
    @NeedsServer
    void aWindowIsFilledOverStoredLikesWhileAnInstanceThatLacksItWrites() {
        long recent = Instant.now().minusSeconds(3600).toEpochMilli();
        service.importCsv(
                        "film",
                        IntStream.range(0, 1300)
                                .mapToObj(i -> (1 + i % 1200) + "," + (1 + i / 1200) + ","
                                        + (i == 0 ? 1_700_000_000_000L : recent) + "\n")
                                .collect(joining("", "biz_id,user_id,liked_at\n", "")))
                .ok();
        var starting = CompletableFuture.supplyAsync(() -> site.start(
                "likes.types.film.ranking-windows=24h",
                "likes.types.film.events=none",
                "likes.types.article.partitions=2",
                "likes.types.comment.reactions=up,down"));
        long user = 10;
        while (!starting.isDone()
                || starting.join()
                                .anonymous()
                                .get("/api/v1/rankings/film?window=24h")
                                .status()
                        != 200) {
            service.like("film", 1200, ++user);
            service.flush();
        }
        service.like("film", 1200, ++user);
        service.unlike("film", 100, 2);
        service.flush();

        awaitRanking(starting.join(), "film?window=24h&limit=2", "1200=" + (user - 9), "99=2");
        assertThat(verify(service, "film").get("mismatches").longValue()).isZero();
    }

    @Test
    void aFillWaitsForAFlushThatBeganBeforeItsWindow() {
        BizType type = service.bean(BizTypes.class).named("poem");
        Trends trends = service.bean(Trends.class);
        long now = System.currentTimeMillis();
        var passing = new AtomicReference<CompletableFuture<Void>>();
        service.bean(Ledger.class).locked(type.partitionOf(5), transaction -> {
            transaction.records().insert(type.like(), List.of(new Like(5, 1, now)));
            transaction.records().saveCounts(type.like(), List.of(new ItemCount(5, 1, 1)));
            passing.set(CompletableFuture.runAsync(() -> {
                trends.want(Window.empty(type.id(), 86_400, now));
                service.bean(WindowUpkeep.class).pass(() -> now);
            }));
            assertThat(passing.get())
                    .as("the fill")
                    .failsWithin(Duration.ofMillis(500))
                    .withThrowableOfType(TimeoutException.class);
            return now;
        });
        passing.get().join();

        eventually(() ->
                assertThat(service.bean(TrendCheck.class).readyWindows(type)).hasSize(1));
        assertThat(verify(service, "poem").get("mismatches").longValue()).isZero();
    }

    @Test
    void anotherWindowIsRefusedWithTheTypesOwn() {
        for (String bad : List.of("24h", "7", "", "soon", "99999999999999999999d")) {
            assertProblem(
                    service.anonymous().get("/api/v1/rankings/article?window=" + bad),
                    400,
                    "invalid-request",
                    "1h, 7d");
        }
        assertProblem(
                service.anonymous().get("/api/v1/rankings/film?window=1h"),
                400,
                "invalid-request",
                "ranking-windows has none");
        assertThat(service.report("article").get("rankingWindows")).hasToString("[\"1h\",\"7d\"]");
    }

    private static void importLikes(
            Instance instance, String type, long item, int firstUser, int lastUser, Duration ago) {
        instance.importCsv(
                        type,
                        IntStream.rangeClosed(firstUser, lastUser)
                                .mapToObj(user -> item + "," + user + ","
                                        + Instant.now().minus(ago).toEpochMilli() + "\n")
                                .collect(joining("", "biz_id,user_id,liked_at\n", "")))
                .ok();
    }

    private static JsonNode verify(Instance instance, String typeAndQuery) {
        return instance.operator().post("/admin/v1/verify/" + typeAndQuery).ok();
    }

    private static void awaitRanking(Instance instance, String typeAndQuery, String... expected) {
        eventually(() -> assertThat(instance.anonymous()
                        .get("/api/v1/rankings/" + typeAndQuery)
                        .ok()
                        .get("items")
                        .valueStream()
                        .map(item -> item.get("bizId").stringValue() + "=" + item.get("count")))
                .containsExactly(expected));
    }
}
