package dev.likes.service.engine.cached;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.inParallel;
import static dev.likes.testkit.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.service.engine.Engine;
import dev.likes.service.http.access.Caller;
import dev.likes.service.http.access.Client;
import dev.likes.service.http.access.ReadAllowance;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdReader;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.store.BizTypes;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.RedisServer;
import dev.likes.testkit.Servers;
import dev.likes.testkit.TcpProxy;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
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
            site.database().setCount("type48", ids.get(0), 1);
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
                .hasSizeLessThan(100);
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
    void oneCallerMayReadOnlySoMuchAtOnceAndCannotChooseItsAddress() {
        Instance service = site.start();
        String status = "/api/v1/likes/article?bizIds=1";
        var slow = new CompletableFuture<Boolean>();
        var anonymous = new Caller(Client.PUBLIC, Id.NO_USER, "203.0.113.7");
        var unused = service.bean(ReadAllowance.class).within(anonymous, 10_000, () -> slow);

        // A proxy adds the address that it sees behind whatever the caller has written.
        Http forger = service.anonymous().with("X-Forwarded-For", "198.51.100.1, 203.0.113.7");
        assertProblem(forger.get(status), 429, "rate-limited");
        service.anonymous()
                .with("X-Forwarded-For", "203.0.113.7, 198.51.100.1")
                .get(status)
                .ok();
        forger.with("Authorization", "Bearer " + Deployment.jwtOf(7))
                .get(status)
                .ok();
        service.service().with("X-Forwarded-For", "203.0.113.7").get(status).ok();

        slow.complete(true);
        forger.get(status).ok();
    }

    @Test
    void aUserWithManyLargeColdQueriesIsRefusedAndAnotherIsNot() {
        Instance service = site.start("likes.types.post.reactions=a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p");
        Http greedy = service.anonymous().with("Authorization", "Bearer " + Deployment.jwtOf(7));
        Http modest = service.anonymous().with("Authorization", "Bearer " + Deployment.jwtOf(8));
        eventually(() -> service.statuses(greedy, "post", Site.newIds(1000)));

        var crawl = CompletableFuture.supplyAsync(() -> inParallel(
                240,
                60,
                i -> greedy.sendJson("POST", "/api/v1/likes/post/query", "{\"bizIds\":" + Site.newIds(1000) + "}")
                        .status()));
        do {
            assertThat(service.statuses(modest, "post", Site.newIds(5))).hasSize(5);
        } while (!crawl.isDone());
        assertThat(crawl.join()).contains(429);
    }

    @Test
    void aColdLikeIsTwoScripts() {
        Instance service = site.start("likes.types.post.reactions=up,down");
        service.like("post", Site.newId(), 1);
        // A try that meets the instance's own chores proves nothing, and is made again.
        eventually(() -> {
            long item = Site.newId();
            site.database().insertRecords("post", item, LongStream.of(1, 2));
            site.database().setCount("post", item, 2);
            long scripts = scriptsRun();
            assertThat(service.trySet("post", item, 2, true).ok().toString()).contains("\"count\":2,\"changed\":false");
            assertThat(scriptsRun() - scripts).isEqualTo(2);
        });
    }

    @Test
    void aListReadsOnlyWhatIsNewOfALongBacklog() {
        Instance service = site.start(
                "likes.types.page.ids=text",
                "likes.types.page.partitions=4",
                "likes.auth.user-ids=text",
                "likes.backlog.soft-limit=50000");
        Engine engine = service.bean(Engine.class);
        BizType type = service.bean(BizTypes.class).named("page");
        IdReader ids = service.bean(IdReader.class);
        for (List<Integer> some : Chunks.of(IntStream.range(0, 72_000).boxed().toList(), 2000)) {
            Futures.await(Futures.all(
                    some,
                    i -> engine.apply(
                            type,
                            new Change(
                                    ids.item(type, "", "i".repeat(97) + i % 400),
                                    ids.user("", "u".repeat(97) + i / 400),
                                    true,
                                    Change.NOW,
                                    Change.Cause.USER),
                            Deadline.forOperation())));
        }
        Http user = service.service().with("X-User-Id", "u".repeat(97) + 5);
        eventually(() -> user.get("/api/v1/me/likes/page").ok());

        long sent = Long.parseLong(redis.info("total_net_output_bytes"));
        IntStream.range(0, 5)
                .forEach(i -> assertThat(user.get("/api/v1/me/likes/page").ok().get("items"))
                        .hasSize(20));
        assertThat(Long.parseLong(redis.info("total_net_output_bytes")) - sent).isLessThan(200_000);
        assertThat(service.report("page").get("unflushed").longValue()).isEqualTo(72_000);
    }

    private long scriptsRun() {
        return Long.parseLong(redis.call(commands -> commands.info("commandstats"))
                .replaceFirst("(?s).*cmdstat_evalsha:calls=(\\d+).*", "$1"));
    }

    private static String[] withTypes(int types, int partitions, String... more) {
        return Stream.concat(
                        IntStream.range(0, types).mapToObj(i -> "likes.types.type" + i + ".partitions=" + partitions),
                        Stream.of(more))
                .toArray(String[]::new);
    }
}
