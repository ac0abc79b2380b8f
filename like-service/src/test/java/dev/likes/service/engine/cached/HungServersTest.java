package dev.likes.service.engine.cached;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.inParallel;
import static dev.likes.testkit.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.RedisServer;
import dev.likes.testkit.Servers;
import dev.likes.testkit.TcpProxy;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A server that hangs, or one connection that goes silent, takes nothing from the requests that do not need it. */
class HungServersTest {

    private final RedisServer redis = Servers.shared().secondRedis();
    private final Site site = new Site(new Deployment(redis, Deployment.storeUnderTest()));
    private final TcpProxy wire = new TcpProxy(site.deployment.store().port());

    @AfterEach
    void stop() throws IOException {
        site.close();
        wire.close();
    }

    @Test
    void aFrozenRedisTakesNoThreadsAndALikeThatWasRefusedUnsentIsNeverSent() {
        Instance service = site.start("spring.data.redis.timeout=1h", "likes.types.article.ranking-windows=1h");
        long item = Site.newId();
        service.like("article", item, 1);
        eventually(() ->
                service.anonymous().get("/api/v1/rankings/article?window=1h").ok());

        redis.pause();
        try {
            assertProblem(service.trySet("article", item, 2, true), 503, "redis-unavailable");
            var likes = CompletableFuture.supplyAsync(
                    () -> inParallel(300, 300, i -> service.trySet("article", item, 10 + i, true)));
            do {
                service.anonymous().get("/actuator/health/liveness").ok();
                service.anonymous().get("/api/v1/rankings/article?window=1h").ok();
                assertThat(Thread.getAllStackTraces().values())
                        .filteredOn(stack -> Arrays.toString(stack).contains("RedisCalls.send"))
                        .hasSizeLessThan(30);
            } while (!likes.isDone());
            likes.join().forEach(reply -> assertProblem(reply, 503, "redis-unavailable"));
        } finally {
            redis.resume();
        }
        eventually(() -> service.like("article", item, 3));
        assertThat(service.count("article", item))
                .as("only the one that was on its way")
                .isEqualTo(3);
    }

    @Test
    void aFlushWhoseConnectionGoesSilentMovesToAnotherAndHoldsUpNoOtherType() {
        Instance service = throughTheWire();
        long item = Site.newId();
        service.like("comment", item, 1);
        service.flush();
        service.like("article", item, 1);
        service.likeAll("article", item, 100, 159);
        wire.swallowNext("INSERT INTO like_record");
        var merges = CompletableFuture.supplyAsync(() -> inParallel(
                60,
                60,
                i -> service.service()
                        .sendJson("POST", "/api/v1/users/" + (100 + i) + "/merge", "{\"into\":%d}".formatted(200 + i))
                        .status()));
        until("the flush to hang", wire::hasSwallowed);

        service.likeAll("comment", Site.newId(), 1, 20);
        assertThat(site.database().has("article", item, 1))
                .as("that was while it hung")
                .isFalse();
        until("the flush", () -> site.database().has("article", item, 1));
        assertThat(merges.join()).contains(200).isSubsetOf(200, 503);
    }

    @Test
    void aLoadWhoseConnectionGoesSilentFailsOnce() {
        Instance service = throughTheWire();
        service.like("article", Site.newId(), 1);
        long item = Site.newId();
        wire.swallowNext("" + item);

        assertProblem(service.trySet("article", item, 1, true), 503, "store-unavailable");
        service.like("article", item, 1);
    }

    private Instance throughTheWire() {
        String url = site.database().settings().get("spring.datasource.url");
        // A long operation's reply may take longer than a connection may be idle.
        return site.start(
                "server.jetty.connection-idle-timeout=5s",
                "spring.datasource.url="
                        + url.replace(":" + site.deployment.store().port(), ":" + wire.port()));
    }
}
