package dev.likes.service.engine.direct;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.NeedsServer;
import dev.likes.service.Site;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Partition;
import dev.likes.service.model.RedisPlace;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.lifecycle.Startup;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.Ledger;
import dev.likes.service.store.Notes;
import dev.likes.service.store.Roster;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Servers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the engine without Redis does beyond the behaviour that both engines share. */
@Behaviour
class WithoutRedisTest {

    private static final String OFF = "likes.redis.enabled=false";

    @AutoClose
    private final Site site = new Site(new Deployment(Servers.shared().redis(), Deployment.storeUnderTest()));

    @Test
    void aLikeIsStoredAtOnceItsCountsLeaveMergedAndRedisIsNeverContacted() throws IOException {
        try (var redisPort = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Instance service = site.start(
                    OFF, "spring.data.redis.port=" + redisPort.getLocalPort(), "likes.types.comment.flush-interval=1s");
            LongStream.rangeClosed(1, 20).forEach(user -> service.like("article", 1, user));
            service.like("comment", 1, 1);

            assertThat(site.database().counts("article")).containsEntry(1L, 20L);
            eventually(() -> assertThat(site.events.column("comment")).containsEntry(1L, 1L));
            assertThat(site.events.entries("article")).isEmpty();
            site.assertEverywhere(service, "article", 1, 20);
            service.flush();
            assertThat(service.report("article").toString())
                    .contains("\"durability\":\"write-through\"", "\"unflushed\":0");
            eventually(() ->
                    assertThat(service.report().at("/outbox/depth").longValue()).isZero());
            assertThat(site.events.entries("article")).hasSize(1);
            assertThat(service.problems()).isEmpty();
            assertThat(service.readiness().status()).isEqualTo(200);
            redisPort.setSoTimeout(1);
            assertThatThrownBy(redisPort::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void redisGoesOffAndOnAgainWithNoLikeLostAndNoStaleCache() {
        try (Instance cached = site.start("likes.types.article.durability=write-behind")) {
            cached.likeAll("article", 1, 1, 3);
        }
        try (Instance direct = site.start(OFF)) {
            assertThat(direct.unlike("article", 1, 2).get("count").longValue()).isEqualTo(2);
            direct.likeAll("article", 1, 4, 5);
            // As if it died here: an instance that has been turned away makes no last flush.
            direct.bean(Startup.class).stopUpkeep();
            direct.bean(Roster.class).put(new Roster.Member("stranger", new RedisPlace("elsewhere", 0, "likes"), 1));
            assertThatThrownBy(direct.bean(Presence.class)::join).isInstanceOf(Refusal.class);
            assertProblem(direct.service().get("/api/v1/likes/article?bizIds=1"), 503, "settings-conflict");
            direct.bean(Roster.class).remove("stranger");
            direct.bean(Roster.class).put(new Roster.Member("died", RedisPlace.NONE, 1));
        }
        Instance cached = site.start();

        eventually(() -> assertThat(site.events.column("article")).containsEntry(1L, 4L));
        assertThat(cached.status("article", 1, 2)).isEqualTo(new LikeHttp.Status(false, 4));
        assertThat(cached.like("article", 1, 5).get("changed").booleanValue()).isFalse();
    }

    @Test
    @NeedsServer
    void anInstanceWithTheOtherEngineIsRefusedWhileOneRunsOrMayHaveLeftLikesInRedis() {
        Roster.Member crashed;
        try (Instance cached = site.start()) {
            assertThatThrownBy(() -> site.start(OFF)).hasStackTraceContaining("an instance of this store uses Redis");
            cached.like("article", 1, 1);
            crashed = cached.bean(Roster.class).members().get(0);
        }
        try (Instance direct = site.start(OFF)) {
            assertThatThrownBy(site::start).hasStackTraceContaining("it has likes.redis.enabled=false");
            assertThat(direct.like("article", 1, 2).get("count").longValue()).isEqualTo(2);
            direct.bean(Roster.class).put(crashed);
        }
        assertThatThrownBy(() -> site.start(OFF)).hasStackTraceContaining("abandon-unflushed");
        assertThat(site.start(OFF, "likes.cache.abandon-unflushed=true").count("article", 1))
                .isEqualTo(2);
    }

    @Test
    void aLikeThatWasRefusedWhileItsPartitionWasLockedIsNeverStored() {
        Instance service = site.start(OFF);
        Partition partition = service.bean(BizTypes.class).named("article").partitionOf(1);

        Http.Reply refused =
                service.bean(Ledger.class).locked(partition, transaction -> service.trySet("article", 1, 7, true));

        assertProblem(refused, 503, "store-unavailable");
        eventually(() -> assertThat(service.like("article", 1, 8).get("count").longValue())
                .isEqualTo(1));
        assertThat(site.database().has("article", 1, 7)).isFalse();
    }

    @Test
    void partitionsChangeAndClicksAreForgottenOnceNobodyWatches() {
        try (Instance old = site.start(OFF)) {
            old.likeAll("article", 1, 1, 3);
        }
        Instance service = site.start(OFF, "likes.types.article.partitions=3");
        BizType type = service.bean(BizTypes.class).named("article");
        RememberedClicks clicks = service.bean(RememberedClicks.class);
        Supplier<List<Long>> remembered =
                () -> service.bean(Notes.class).idsAfter(Notes.Kind.CLICK, type, Long.MIN_VALUE, Notes.ANY_TIME, 10);
        service.like("article", 1, 4);
        clicks.watch(type.partitionOf(1), Duration.ofSeconds(3));

        assertThat(service.unlike("article", 1, 9).get("count").longValue()).isEqualTo(4);

        assertThat(remembered.get()).hasSize(1);
        eventually(() -> {
            clicks.expire(type);
            assertThat(remembered.get()).isEmpty();
        });
    }
}
