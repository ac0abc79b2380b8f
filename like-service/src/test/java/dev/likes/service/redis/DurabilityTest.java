package dev.likes.service.redis;

import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.Instance;
import dev.likes.service.LogLines;
import dev.likes.service.Site;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.RedisServer;
import dev.likes.testkit.Servers;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.output.StatusOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** P13: with default settings, a restart of Redis loses no acknowledged like. */
class DurabilityTest {

    private final RedisServer redis = Servers.shared().forgetfulRedis();

    @AutoClose
    private final Site site = new Site(new Deployment(redis, Deployment.storeUnderTest()));

    private final long item = Site.newId();

    @AfterEach
    void forgetAgain() {
        redis.call(commands ->
                commands.configSet(Map.of("appendonly", "no", "maxmemory", "0", "maxmemory-policy", "noeviction")));
    }

    @Test
    void aRedisAsItIsInstalledLosesNoLikeWhenItIsKilled() {
        try (var log = new LogLines()) {
            Instance service = site.start("likes.types.article.partitions=3");
            service.likeAll("article", item, 1, 50);
            redis.kill();
            redis.start();

            eventually(() -> assertThat(service.count("article", item)).isEqualTo(50));
            assertThat(durability(service)).isEqualTo("write-through");
            assertThat(service.problems()).isEmpty();
            assertThat(log.matching("write-through, as Redis keeps no append-only file"))
                    .hasSize(1);
        }
    }

    @Test
    void likesAreWriteBehindOnlyWhileRedisKeepsItsFile() {
        Instance service = site.start();
        redis.call(commands -> commands.configSet("appendonly", "yes"));
        eventually(() -> assertThat(durability(service)).isEqualTo("write-behind"));
        service.like("article", item, 1);
        assertThat(site.database().has("article", item, 1)).isFalse();

        redis.call(commands -> commands.configSet("appendonly", "no"));
        eventually(() -> assertThat(durability(service)).isEqualTo("write-through"));
        service.like("article", item, 2);
        assertThat(site.database().records("article").get(item)).containsExactlyInAnyOrder(1L, 2L);
    }

    @Test
    void whatWasKnownOfOneServerDoesNotHoldForTheNext() {
        redis.call(commands -> commands.configSet("appendonly", "yes"));
        List<Instance> both = List.of(site.start(), site.start());
        both.forEach(
                instance -> eventually(() -> assertThat(durability(instance)).isEqualTo("write-behind")));
        redis.restartEmpty();

        for (int user = 1; user <= 2; user++) {
            int each = user;
            eventually(() -> both.get(each - 1).like("article", item, each));
            assertThat(site.database().has("article", item, user)).isTrue();
        }
    }

    @Test
    void askingForWriteBehindWithoutTheFileIsAProblemInTheStatus() {
        Instance service = site.start("likes.types.article.durability=write-behind");
        assertThat(durability(service)).isEqualTo("write-behind");
        assertThat(service.problems()).singleElement().asString().contains("redis", "appendonly yes", "article");
    }

    @Test
    void aUserThatCannotReadThePolicyStartsOnlyOnTrustAndIsWriteThrough() {
        redis.call(commands -> commands.configSet("appendonly", "yes"));
        String[] user = RedisServer.RESTRICTED_USER.subList(0, 2).toArray(String[]::new);
        assertThatThrownBy(() -> site.start(user))
                .hasStackTraceContaining("+info")
                .hasStackTraceContaining("trust-eviction-policy");

        assertThat(durability(site.start(RedisServer.RESTRICTED_USER.toArray(String[]::new))))
                .isEqualTo("write-through");
    }

    /** This user may read the two sections, but not the one that scripts ask for, as on a Redis that denies INFO in scripts. */
    @Test
    void whereOnlyScriptsLackInfoThePolicyIsReadWithAPlainCommand() {
        redis.call(commands -> commands.dispatch(
                CommandType.ACL,
                new StatusOutput<>(StringCodec.UTF8),
                new CommandArgs<>(StringCodec.UTF8)
                        .addValues("SETUSER hosted on >secret ~* &* +@all -@dangerous +info|memory +info|persistence"
                                .split(" "))));
        String[] user = {"spring.data.redis.username=hosted", "spring.data.redis.password=secret"};
        redis.call(commands -> commands.configSet(Map.of("maxmemory", "1gb", "maxmemory-policy", "allkeys-lru")));
        assertThatThrownBy(() -> site.start(user)).hasStackTraceContaining("Redis may evict unflushed likes");

        redis.call(commands -> commands.configSet(Map.of("appendonly", "yes", "maxmemory-policy", "volatile-lru")));
        Instance service = site.start(user);
        eventually(() -> assertThat(durability(service)).isEqualTo("write-behind"));
        service.like("article", item, 1);
        site.assertEverywhere(service, "article", item, 1);
    }

    private static String durability(Instance service) {
        return service.report("article").get("durability").stringValue();
    }
}
