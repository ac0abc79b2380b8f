package dev.likes.service.engine.cached.upkeep;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.inParallel;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Checkout;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.RedisServer;
import dev.likes.testkit.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MemoryTest {

    @AutoClose
    private final Site site = new Site();

    private final long item = Site.newId();

    @Test
    void aPopularItemHasOnlySmallSetsAndLeavesNothingOnceFlushedAndIdle() {
        Instance service = site.start("likes.cache.idle=100ms");
        long first = Site.newId() + 1_000_000;
        service.likeAll("article", item, first, first + 9999);
        long unflushed = Site.newId();
        service.like("comment", unflushed, 1);

        List<String> pages = site.keys("{article:0}:*:p:*");
        assertThat(pages).hasSize(1 + 16 + 256);
        site.redis()
                .holderOf(pages.get(0))
                .call(redis -> assertThat(pages).allSatisfy(page -> {
                    assertThat(redis.scard(page)).isLessThanOrEqualTo(512);
                    assertThat(redis.objectEncoding(page)).isEqualTo("intset");
                    assertThat(redis.ttl(page)).isEqualTo(-1);
                }));

        service.operator().post("/admin/v1/republish/article").ok();
        eventually(() -> assertThat(site.keys("{article:0}:*"))
                .allMatch(key -> key.endsWith(":meta") || key.endsWith(":journal")));
        assertThat(site.keys("{comment:0}:*:p:*"))
                .as("an idle item with an unflushed like")
                .hasSize(1);
        assertThat(service.status("article", item, first + 5)).isEqualTo(new LikeHttp.Status(true, 10_000));
    }

    @Test
    void aCrawlerCannotPushRedisPastItsBudget() {
        Instance service = site.start("likes.cache.max-items=500");
        List<Long> liked = Site.newIds(50);
        liked.forEach(each -> service.like("article", each, 7));
        service.flush();
        site.redis().empty();
        for (int round = 0; round < 40; round++) {
            assertThat(service.statuses(service.as(7), "article", Site.newIds(1000))
                            .values())
                    .containsOnly(new LikeHttp.Status(false, 0));
            assertThat(service.report("article").get("residentItems").longValue())
                    .isBetween(1L, 500L);
        }
        assertThat(site.keys("*:p:*")).hasSizeLessThanOrEqualTo(500);
        assertThat(service.statuses(service.as(7), "article", liked).values())
                .containsOnly(new LikeHttp.Status(true, 1));
    }

    @Test
    void writesOverTheBudgetAreFlushedEarlyAndEvicted() {
        Instance service = site.start("likes.cache.max-items=100");
        List<Long> items = Site.newIds(400);
        inParallel(items.size(), 8, i -> service.like("article", items.get(i), 1));
        eventually(
                () -> assertThat(service.report("article").get("residentItems").longValue())
                        .isLessThanOrEqualTo(100));
        site.assertEverywhere(service, "article", items.stream().collect(toMap(each -> each, each -> 1L)));
    }

    @Test
    void aBacklogIsFlushedEarlyThenRefusedAndThenTakenAgain() {
        Instance service = site.start("likes.backlog.soft-limit=20", "likes.backlog.hard-limit=50");
        service.likeAll("article", item, 1, 20);
        eventually(() -> assertThat(site.database().counts("article")).containsEntry(item, 20L));
        eventually(() -> assertThat(service.report("article").get("unflushed").longValue())
                .isZero());

        site.deployment.store().stop();
        try {
            LongStream.rangeClosed(21, 70).forEach(user -> service.like("article", item, user));
            assertProblem(service.trySet("article", item, 71, true), 503, "backlog-full", "likes.backlog.hard-limit");
            assertThat(service.count("article", item)).isEqualTo(70);
            eventually(
                    () -> assertThat(service.report("article").get("lastError").isString())
                            .isTrue());
        } finally {
            site.deployment.store().start();
        }
        eventually(() -> service.like("article", item, 71));
        site.assertEverywhere(service, "article", item, 71);
    }

    @Test
    void aFullRedisRefusesWritesButStillReadsFlushesAndEmptiesItself() {
        Instance service = site.start();
        long cold = Site.newId();
        site.database().insertRecords("article", cold, LongStream.of(7));
        site.database().setCount("article", cold, 1);
        service.likeAll("article", item, 1, 100);
        configure("maxmemory", "1000");
        try {
            assertProblem(service.trySet("article", item, 101, true), 503, "redis-full");
            assertThat(service.status("article", cold, 7)).isEqualTo(new LikeHttp.Status(true, 1));
            eventually(() -> assertThat(site.database().counts("article")).containsEntry(item, 100L));
            eventually(() -> assertThat(site.keys("*:p:*")).isEmpty());
            assertThat(service.status("article", item, 7)).isEqualTo(new LikeHttp.Status(true, 100));
        } finally {
            configure("maxmemory", "0");
        }
        service.like("article", item, 101);
        site.assertEverywhere(service, "article", item, 101);
    }

    @Test
    void theRefusalsOfAFullRedisAreInTheSeriesThatAnAlertWatches() throws IOException {
        Instance service = site.start();
        configure("maxmemory", "1000");
        try {
            assertProblem(service.trySet("article", item, 1, true), 503, "redis-full");
        } finally {
            configure("maxmemory", "0");
        }
        Matcher rule = Pattern.compile("alert: LikesRefused\\s.*\\s+expr: sum by \\(code\\) \\(rate\\((\\w+)\\{(.+)}")
                .matcher(Files.readString(Checkout.path("deploy/alerts.yml")));
        assertThat(rule.find()).isTrue();
        assertThat(service.metric(rule.group(1) + "{code=\"redis-full\"," + rule.group(2) + "}"))
                .isEqualTo(1);
    }

    @Test
    void aRedisThatItsOwnLikesHaveFilledComesBackUnaided() {
        RedisServer redis = Servers.shared().redisServer();
        try (var small = new Site(new Deployment(redis, Deployment.storeUnderTest()))) {
            redis.empty();
            Instance service = small.start();
            service.like("article", item, 1);
            redis.call(commands -> commands.configSet(
                    "maxmemory", Long.toString(Long.parseLong(redis.info("used_memory")) + 400_000)));
            try {
                Map<Long, Long> acknowledged = new ConcurrentHashMap<>();
                Http.Reply refusal = Stream.generate(() -> inParallel(64, 16, i -> {
                            long fresh = Site.newId();
                            Http.Reply reply = service.trySet("article", fresh, 1, true);
                            acknowledged.compute(fresh, (key, old) -> reply.status() == 200 ? 1L : null);
                            return reply;
                        }))
                        .limit(2000)
                        .flatMap(List::stream)
                        .filter(reply -> reply.status() != 200)
                        .findFirst()
                        .orElseThrow();
                assertProblem(refusal, 503, "redis-full");
                eventually(() -> service.like("article", item, 2));
                small.assertEverywhere(service, "article", acknowledged);
            } finally {
                redis.call(commands -> commands.configSet("maxmemory", "0"));
            }
        }
    }

    @Test
    void aRedisThatMayEvictAnyKeyStopsStartUp() {
        configure("maxmemory", "4gb");
        configure("maxmemory-policy", "allkeys-lru");
        try {
            assertThatThrownBy(site::start).hasStackTraceContaining("maxmemory-policy");
        } finally {
            configure("maxmemory-policy", "noeviction");
            configure("maxmemory", "0");
        }
    }

    private void configure(String name, String value) {
        site.redis().masters().forEach(master -> master.call(redis -> redis.configSet(name, value)));
    }
}
