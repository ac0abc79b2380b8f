package dev.likes.service.like;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.inParallel;
import static dev.likes.testkit.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.service.batching.Deadline;
import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Ports;
import dev.likes.testkit.RedisServer;
import dev.likes.testkit.Servers;
import dev.likes.testkit.TcpProxy;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Many partitions, many types and greedy callers. */
class LoadTest {
    private final RedisServer redis = Servers.shared().secondRedis();

    @AutoClose
    private final Site site = new Site(new Deployment(redis, Deployment.storeUnderTest()));

    @Test
    void coldIdsOverManyPartitionsAndTypesAreAnsweredFromADistantStore() throws IOException {
        try (var wire = new TcpProxy(site.deployment.store().port())) {
            String url = site.database()
                    .settings()
                    .get("spring.datasource.url")
                    .replace(":" + site.deployment.store().port(), ":" + wire.port());
            Instance service = site.start(withTypes(
                    49,
                    1,
                    "likes.types.article.partitions=64",
                    "spring.datasource.url=" + url,
                    "spring.datasource.hikari.minimum-idle=20"));
            List<Long> ids = Site.newIds(1000);
            site.database().insertRecords("article", ids.get(999), LongStream.of(7));
            site.database().setCount("article", ids.get(999), 1);
            site.database().insertRecords("type48", ids.get(0), LongStream.of(7));
            service.statuses(service.as(7), "article", Site.newIds(1000));
            // One after another, the loads would take over twice as long as a request may.
            wire.delayBy(Duration.ofMillis(25));

            assertThat(service.statuses(service.as(7), "article", ids))
                    .hasSize(1000)
                    .containsEntry(ids.get(999), new LikeHttp.Status(true, 1));
            assertThat(service.as(7)
                            .get("/likes/list?bizIds=" + ids.get(0) + "," + Site.newId())
                            .ok()
                            .toString())
                    .isEqualTo("[\"" + ids.get(0) + "\"]");

            wire.delayBy(Duration.ZERO);
            service.close();
        }
    }

    @Test
    void idlePartitionsCostFewCommandsAndNoThreadsOfTheirOwn() {
        Set<Thread> earlier = Thread.getAllStackTraces().keySet();
        int types = 10;
        site.start(withTypes(types, 16, "likes.flush.interval=60s"));

        eventually(() -> {
            long before = Long.parseLong(redis.info("total_commands_processed"));
            long uptime = Long.parseLong(redis.info("uptime_in_seconds"));
            until("one whole period of sampling", () -> Long.parseLong(redis.info("uptime_in_seconds")) > uptime + 5);
            long commands = Long.parseLong(redis.info("total_commands_processed")) - before;

            assertThat(commands / 5).as("commands a second").isLessThan(10L * types);
        });
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !earlier.contains(thread))
                .hasSizeLessThan(200);
    }

    @Test
    void aCrawlPushesOutNoItemAndReadsRenewTheOnesInUse() {
        Instance service = site.start("likes.cache.max-items=1000", "likes.cache.idle=4s", "likes.cache.local-size=0");
        List<Long> hot = Site.newIds(20);
        long unread = Site.newId();
        hot.forEach(item -> service.like("article", item, 1));
        service.like("article", unread, 1);
        service.flush();

        until("the item that nobody reads to be evicted", () -> {
            service.statuses(service.anonymous(), "article", Site.newIds(1000));
            service.statuses(service.as(1), "article", hot);
            assertThat(service.report("article").get("residentItems").longValue())
                    .isLessThanOrEqualTo(500);
            assertThat(site.keys("*:p:*").size()).isGreaterThanOrEqualTo(hot.size());
            return site.keys("*:p:" + unread + ":").isEmpty();
        });

        double misses = service.metric("likes_cache_misses_total");
        service.statuses(service.as(1), "article", hot);
        assertThat(service.metric("likes_cache_misses_total")).isEqualTo(misses);
    }

    @Test
    void aCallerFromOutsideCannotChooseItsAddress() {
        Instance service = site.start();
        var release = new CompletableFuture<Boolean>();
        var refused = new AtomicInteger();
        var crawl = CompletableFuture.runAsync(() -> inParallel(65, 65, i -> {
            try {
                return service.bean(MissLimit.class).inTurn("203.0.113.7", Deadline.forOperation(), release::join);
            } catch (Refusal refusal) {
                return refused.incrementAndGet() > 0;
            }
        }));
        try {
            eventually(() -> assertThat(refused).hasValue(1));
            Http forger = service.anonymous().with("X-Forwarded-For", "198.51.100.1, 203.0.113.7");
            assertProblem(forger.get("/api/v1/likes/article?bizIds=" + Site.newId()), 429, "rate-limited");
        } finally {
            release.complete(true);
        }
        crawl.join();
    }

    @Test
    void oneCallersMissesWaitInTheirOwnLineAndPastItsEndAreRefused() {
        Instance service = site.start();
        long warm = Site.newId();
        service.like("article", warm, 1);
        MissLimit limit = service.bean(MissLimit.class);
        var running = new AtomicInteger();
        var release = new CompletableFuture<Boolean>();
        var refused = new AtomicInteger();
        var crawl = CompletableFuture.runAsync(() -> inParallel(70, 70, i -> {
            try {
                // An anonymous caller is known by its address.
                return limit.inTurn(
                        Ports.HOST, Deadline.forOperation(), () -> running.incrementAndGet() > 0 && release.join());
            } catch (Refusal refusal) {
                return refusal.reason() == Reason.RATE_LIMITED && refused.incrementAndGet() > 0;
            }
        }));
        try {
            eventually(() -> assertThat(List.of(running.get(), refused.get())).containsExactly(4, 6));

            String cold = "/api/v1/likes/article?bizIds=" + Site.newId();
            assertProblem(service.anonymous().get(cold), 429, "rate-limited", "uncached");
            assertThat(service.statuses(service.anonymous(), "article", List.of(warm)))
                    .containsEntry(warm, new LikeHttp.Status(false, 1));
            // A proxy adds the address that it sees behind whatever the caller has written.
            service.anonymous()
                    .with("X-Forwarded-For", Ports.HOST + ", 203.0.113.7")
                    .get(cold)
                    .ok();
            Http signedIn = service.anonymous().with("Authorization", "Bearer " + Deployment.jwtOf(7));
            for (Http other : List.of(signedIn, service.service())) {
                assertThat(service.statuses(other, "article", Site.newIds(1))).hasSize(1);
            }
        } finally {
            release.complete(true);
        }
        crawl.join();
        assertThat(running).hasValue(64);
    }

    private static String[] withTypes(int types, int partitions, String... more) {
        return Stream.concat(
                        IntStream.range(0, types).mapToObj(i -> "likes.types.type" + i + ".partitions=" + partitions),
                        Stream.of(more))
                .toArray(String[]::new);
    }
}
