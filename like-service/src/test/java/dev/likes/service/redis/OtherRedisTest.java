package dev.likes.service.redis;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.Instance;
import dev.likes.service.LogLines;
import dev.likes.service.Site;
import dev.likes.service.engine.cached.upkeep.Sweeper;
import dev.likes.service.model.Partition;
import dev.likes.service.store.BizTypes;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Ports;
import dev.likes.testkit.RedisServer;
import dev.likes.testkit.Servers;
import io.lettuce.core.AclSetuserArgs;
import io.lettuce.core.protocol.CommandType;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Redis as others run it: with fewer rights, an older version, a wrong clock, or other tenants. */
class OtherRedisTest {
    private static final String[] WITHOUT_INFO = RedisServer.RESTRICTED_USER.toArray(String[]::new);

    private final RedisServer redis = Servers.shared().secondRedis();

    @AutoClose
    private final Site site = new Site(new Deployment(redis, Deployment.storeUnderTest()));

    private final long item = Site.newId();

    @Test
    void withoutInfoARestartWithOlderDataIsNoticedAtOnceAndInstancesShareOneCache() {
        Instance first = site.start(WITHOUT_INFO);
        first.likeAll("article", item, 1, 40);
        Instance second = site.start(WITHOUT_INFO);
        assertThat(second.like("article", item, 41).get("count").longValue()).isEqualTo(41);
        assertThat(first.report("article").get("recoveries").longValue()).isEqualTo(1);
        Path snapshot = redis.snapshot();
        first.likeAll("article", item, 42, 100);
        first.flush();

        redis.restore(snapshot);

        for (Instance instance : List.of(first, second)) {
            var count = new AtomicLong();
            eventually(() -> count.set(instance.count("article", item)));
            assertThat(count).as("the first answer").hasValue(100);
        }
        second.like("article", item, 101);
        site.assertEverywhere(first, "article", item, 101);
    }

    @Test
    void instancesWithAndWithoutInfoAgreeAndNeitherReadsFromAReplica() {
        List<Instance> both = List.of(site.start(WITHOUT_INFO), site.start());
        long recoveries = both.get(0).report("article").get("recoveries").longValue();
        for (int user = 1; user <= 6; user++) {
            both.get(user % 2).like("article", item, user);
        }
        assertThat(both.get(0).report("article").get("recoveries").longValue()).isEqualTo(recoveries);

        redis.call(commands -> commands.replicaof(Ports.HOST, Ports.free()));
        try {
            both.forEach(instance -> assertProblem(
                    instance.as(1).get("/api/v1/likes/article?bizIds=" + item), 503, "redis-unavailable"));
        } finally {
            redis.call(commands -> commands.replicaofNoOne());
        }
        eventually(() -> site.assertEverywhere(both.get(0), "article", item, 6));
    }

    @Test
    void aDeniedCommandIsNamedAndLeavesNoHalfOfALike() {
        String user = "user-" + item;
        redis.call(commands -> commands.aclSetuser(
                user,
                AclSetuserArgs.Builder.on().addPassword("secret").allKeys().allCommands()));
        String[] settings = {"spring.data.redis.username=" + user, "spring.data.redis.password=secret"};
        Instance service = site.start(settings);
        service.like("article", item, 1);

        for (CommandType denied : List.of(CommandType.SADD, CommandType.ZADD, CommandType.SCARD, CommandType.EVALSHA)) {
            redis.call(commands -> commands.aclSetuser(user, AclSetuserArgs.Builder.removeCommand(denied)));
            // Redis 7.0 does not say which command a script was denied. Readiness finds that out.
            boolean unnamed =
                    denied == CommandType.SCARD && redis.info("redis_version").startsWith("7.0.");
            assertProblem(
                    service.trySet("article", item, 2, true),
                    503,
                    "redis-misconfigured",
                    unnamed ? "denied" : denied.name());
            assertThat(service.readiness().text()).contains("DOWN", denied.name());
            assertThat(service.problems())
                    .singleElement()
                    .asString()
                    .startsWith("redis")
                    .contains(denied.name());
            if (denied == CommandType.EVALSHA) {
                assertThatThrownBy(() -> site.start(settings)).hasStackTraceContaining("denies the command EVALSHA");
            }
            redis.call(commands -> commands.aclSetuser(user, AclSetuserArgs.Builder.addCommand(denied)));
            eventually(() -> assertThat(service.readiness().status()).isEqualTo(200));
        }

        assertThat(service.like("article", item, 2).get("changed").booleanValue())
                .isTrue();
        site.assertEverywhere(service, "article", item, 2);
    }

    @Test
    void aRedisOlderThanSevenStopsStartUp() {
        try (RedisServer old = Servers.shared().redisOfVersion("6.2")) {
            assertThatThrownBy(() -> site.start("spring.data.redis.port=" + old.port()))
                    .hasStackTraceContaining("older than 7.0");
        }
    }

    @Test
    void onceAClockThatWasAYearAheadIsRightSoAreTheTimesAndEvictionGoesOn() {
        Instance service = site.start("likes.cache.idle=100ms");
        // What such a clock leaves in the partition, and through the flush in the store.
        redis.call(commands -> commands.hincrby(
                site.keys("{article:0}:meta").get(0),
                "clock",
                Duration.ofDays(365).toMillis()));
        service.like("article", item, 1);
        service.flush();
        redis.kill();
        redis.start();

        eventually(() -> service.like("article", item, 2));
        service.flush();

        assertThat(Instant.parse(service.as(2)
                        .get("/api/v1/me/likes/article")
                        .ok()
                        .at("/items/0/likedAt")
                        .stringValue()))
                .isBefore(Instant.now().plusSeconds(60));
        eventually(() -> assertThat(site.keys("*:p:*")).isEmpty());
        site.assertEverywhere(service, "article", item, 2);
    }

    /** Of the stores, only MySQL lets a connection set its own clock. */
    @Test
    void aClockFarFromTheStoresIsLoggedAndShown() {
        try (var log = new LogLines();
                var onMySql = new Site(new Deployment(redis, "mysql"))) {
            Instance service = onMySql.start(
                    "spring.datasource.hikari.connection-init-sql=SET timestamp = UNIX_TIMESTAMP() - 86400");

            assertThat(service.report().get("clockSkewSeconds").doubleValue()).isGreaterThan(86_000);
            assertThat(service.problems()).singleElement().asString().contains("Redis's clock is ahead of the store's");
            assertThat(log.matching("Redis's clock is ahead")).hasSize(1);
        }
    }

    @Test
    void onARedisThatOthersKeepNearlyFullItemsInUseStay() {
        Instance service = site.start();
        service.like("article", item, 1);
        service.flush();
        redis.call(commands -> {
            commands.configSet("maxmemory-policy", "volatile-lru");
            commands.configSet("maxmemory", Long.toString(Long.parseLong(redis.info("used_memory")) + 8_000_000));
            IntStream.range(0, 600).forEach(i -> commands.setex("others:" + i, 3600, "x".repeat(20_000)));
            return commands;
        });
        try {
            Partition partition = service.bean(BizTypes.class).named("article").partitionOf(item);
            Journal journal = service.bean(Journal.class);
            long pastItsResidence = journal.inspect(partition).now() + Stamp.MINIMUM_RESIDENCE.toMillis();
            until("the item to be evictable", () -> journal.inspect(partition).now() > pastItsResidence);
            PartitionStats stats = journal.inspect(partition);
            assertThat(stats.nearlyFull()).isTrue();

            service.bean(Sweeper.class).sweep(partition, stats);

            assertThat(site.keys("*:p:" + item + ":")).hasSize(1);
        } finally {
            redis.call(commands -> commands.configSet(Map.of("maxmemory", "0", "maxmemory-policy", "noeviction")));
            redis.empty();
        }
    }
}
