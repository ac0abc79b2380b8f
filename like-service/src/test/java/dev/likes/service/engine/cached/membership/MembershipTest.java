package dev.likes.service.engine.cached.membership;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.LongOnMongoDb;
import dev.likes.service.NeedsRedis;
import dev.likes.service.Site;
import dev.likes.service.model.BizType;
import dev.likes.service.redis.InstanceMarks;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.Roster;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Ports;
import dev.likes.testkit.RedisServer;
import dev.likes.testkit.Servers;
import dev.likes.testkit.TcpProxy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

@Behaviour
@LongOnMongoDb
@NeedsRedis
class MembershipTest {
    private final RedisServer redis = Servers.shared().redisServer();

    @AutoClose
    private final Site site = new Site(new Deployment(redis, Deployment.storeUnderTest()));

    private final long item = Site.newId();

    @Test
    void anInstanceWithOtherRedisKeysIsRefusedAndNoLikeIsLost() {
        Instance running = site.start();
        running.likeAll("article", item, 1, 20);

        assertRefused("likes.cache.key-prefix", "likes.cache.key-prefix=other-" + item);
        assertRefused("spring.data.redis.database", "spring.data.redis.database=3");
        assertRefused(
                "spring.data.redis.host",
                "spring.data.redis.port=" + Servers.shared().secondRedis().port());

        running.likeAll("article", item, 21, 41);
        site.assertEverywhere(running, "article", item, 41);
        assertThat(running.report("article").get("recoveries").longValue()).isEqualTo(1);
    }

    @Test
    void anotherAddressOfTheSameRedisIsWelcome() throws IOException {
        site.start().like("article", item, 1);
        try (var otherWay = new TcpProxy(redis.port());
                Instance second = site.start("spring.data.redis.port=" + otherWay.port())) {
            assertThat(second.like("article", item, 2).get("count").longValue()).isEqualTo(2);
        }
    }

    @Test
    void afterACleanStopTheKeysMayMoveAndMoveBack() {
        String[] moved = {"likes.cache.key-prefix=moved-" + item};
        long user = 0;
        for (String[] settings : List.of(new String[0], moved, new String[0])) {
            try (Instance service = site.start(settings)) {
                assertThat(service.like("article", item, ++user).get("count").longValue())
                        .isEqualTo(user);
            }
        }
        assertThat(site.database().counts("article")).containsEntry(item, 3L);
    }

    @Test
    void afterACrashTheKeysMoveOnlyIfWhatIsUnflushedIsGivenUp() {
        Roster roster;
        try (Instance before = site.start()) {
            // What a killed instance leaves behind, which a running one needs ten seconds to clear away.
            roster = before.bean(Roster.class);
            roster.put(new Roster.Member(
                    UUID.randomUUID().toString(),
                    before.bean(InstanceMarks.class).place(),
                    7));
        }
        String moved = "likes.cache.key-prefix=moved-" + item;

        assertRefused("likes.cache.abandon-unflushed", moved);

        site.assertEverywhere(likedOnce(site.start(moved, "likes.cache.abandon-unflushed=true")), "article", item, 1);
    }

    @Test
    void aStartThatFailsChangesNothingForTheOthers() throws IOException {
        Instance running = site.start();
        running.like("article", item, 1);
        String[] wrong = {"likes.types.article.partitions=4", "likes.types.article.events=none"};

        try (Instance neverReady = site.start(with(wrong, "spring.data.redis.port=" + Ports.free()));
                var taken = new ServerSocket(Ports.free(), 1, InetAddress.getLoopbackAddress())) {
            assertThat(neverReady.readiness().status()).isEqualTo(503);
            assertThatThrownBy(() -> site.start(with(
                            wrong,
                            "management.server.address=127.0.0.1",
                            "management.server.port=" + taken.getLocalPort())))
                    .hasStackTraceContaining("in use");
        }

        running.like("article", item, 2);
        site.assertEverywhere(running, "article", item, 2);
        assertThat(running.bean(Catalog.class).types()).noneMatch(type -> type.events() == BizType.Events.NONE);
    }

    @Test
    void aChangeOfPartitionsThatDiesHalfwayIsFinishedByARunningInstance() {
        Instance running = site.start();
        running.like("article", item, 1);

        running.bean(Catalog.class)
                .retire(running.bean(BizTypes.class).named("article").id());
        running.flush();

        eventually(() -> running.like("article", item, 2));
        site.assertEverywhere(running, "article", item, 2);
    }

    @Test
    void aRunningInstanceStandsBackFromAnOlderOneThatItCannotSee() {
        Instance service = site.start();
        service.like("article", item, 1);
        Roster roster = service.bean(Roster.class);
        var beat = new AtomicLong(1000);

        until("the instance to be unready", () -> {
            roster.put(
                    new Roster.Member("older", service.bean(InstanceMarks.class).place(), beat.incrementAndGet()));
            return service.readiness().status() == 503;
        });

        assertProblem(service.trySet("article", item, 2, true), 503, "redis-misconfigured", "another server");
        roster.remove("older");
        eventually(() -> site.assertEverywhere(service, "article", item, 1));
    }

    @Test
    void marksThatAreLostWithEveryEmptyingOfRedisTurnNobodyAway() {
        Instance service = site.start();
        Roster roster = service.bean(Roster.class);
        long firstBeat = roster.members().get(0).beat();
        var beat = new AtomicLong(1000);

        until("four more beats", () -> {
            redis.empty();
            roster.put(
                    new Roster.Member("older", service.bean(InstanceMarks.class).place(), beat.incrementAndGet()));
            assertThat(service.bean(Membership.class).refusal()).isNull();
            return roster.members().stream()
                    .anyMatch(member -> !member.id().equals("older") && member.beat() > firstBeat + 3);
        });
    }

    private Instance likedOnce(Instance service) {
        service.like("article", item, 1);
        return service;
    }

    private void assertRefused(String named, String... settings) {
        assertThatThrownBy(() -> site.start(settings)).hasStackTraceContaining(named);
    }

    private static String[] with(String[] settings, String... more) {
        return Stream.concat(Stream.of(settings), Stream.of(more)).toArray(String[]::new);
    }
}
