package dev.likes.service.engine.cached.flush;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.inParallel;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.LongOnMongoDb;
import dev.likes.service.NeedsRedis;
import dev.likes.service.Site;
import dev.likes.service.delivery.Relays;
import dev.likes.service.engine.Bulk;
import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import dev.likes.service.redis.Attempt;
import dev.likes.service.redis.LikeWrites;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.store.BizTypes;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Ports;
import dev.likes.testkit.RabbitServer;
import dev.likes.testkit.RedisServer;
import dev.likes.testkit.Server;
import dev.likes.testkit.Servers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Behaviour
@LongOnMongoDb
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@NeedsRedis
class OutagesTest {

    private final RedisServer redis = Servers.shared().redisServer();

    @AutoClose
    private final Site site = new Site(new Deployment(redis, Deployment.storeUnderTest()));

    private final Instance service = site.start("likes.types.comment.durability=write-through");
    private final RabbitServer broker = site.deployment.rabbit();

    @ParameterizedTest(name = "hung: {0}")
    @ValueSource(booleans = {false, true})
    void withRedisDownLikesAndStatusesAreRefusedAndNoneIsAnsweredFromTheStore(boolean hung) {
        long item = Site.newId();
        service.like("article", item, 1);
        service.flush();
        service.like("article", item, 2);
        during(redis, hung, () -> {
            inParallel(
                            40,
                            40,
                            i -> i % 2 == 0
                                    ? service.trySet("article", item, 1, true)
                                    : service.as(1).get("/api/v1/likes/article?bizIds=" + item))
                    .forEach(reply -> assertProblem(reply, 503, "redis-unavailable"));
            assertThat(service.anonymous().get("/actuator/health/readiness").status())
                    .isEqualTo(503);
            assertThat(service.anonymous().get("/actuator/health/liveness").status())
                    .isEqualTo(200);
            assertThat(service.report("article").get("unflushed").isNull()).isTrue();
            assertThat(service.problems()).singleElement().asString().startsWith("redis: Redis");
            assertProblem(service.anonymous().get("/api/v1/rankings/article"), 503, "redis-unavailable");
        });
        eventually(() -> site.assertEverywhere(service, "article", item, 2));
    }

    @ParameterizedTest(name = "hung: {0}")
    @ValueSource(booleans = {false, true})
    void withTheStoreDownWarmItemsGoOnAndColdOnesAreRefused(boolean hung) {
        long warm = Site.newId();
        service.like("article", warm, 1);
        service.like("comment", warm, 1);
        during(site.deployment.store(), hung, () -> {
            // More than the server has threads.
            var cold = CompletableFuture.supplyAsync(
                    () -> inParallel(260, 260, i -> service.trySet("article", Site.newId(), 1, true)));
            service.likeAll("article", warm, 2, 50);
            assertThat(service.status("article", warm, 50)).isEqualTo(new LikeHttp.Status(true, 50));
            cold.join().forEach(reply -> assertProblem(reply, 503, "store-unavailable"));
            assertProblem(service.as(1).get("/api/v1/likes/article?bizIds=" + Site.newId()), 503, "store-unavailable");
            assertProblem(service.trySet("comment", warm, 2, true), 503, "store-unavailable");
            assertProblem(service.trySet("comment", warm, 2, true), 503, "store-unavailable");
            assertProblem(service.operator().post("/admin/v1/flush"), 503, "store-unavailable");
            assertThat(service.anonymous().get("/actuator/health/readiness").status())
                    .isEqualTo(200);
            assertThat(service.report("article").get("unflushed").longValue()).isEqualTo(50);
            assertThat(service.problems())
                    .singleElement()
                    .asString()
                    .startsWith("store: The store")
                    .doesNotContain("Exception");
        });
        eventually(() -> service.like("comment", warm, 2));
        site.assertEverywhere(service, "article", warm, 50);
        site.assertEverywhere(service, "comment", warm, 2);
    }

    @Test
    void aRedisThatRefusesWritesIsStillReadAndItsWholeBacklogIsFlushed() {
        long item = Site.newNumber();
        service.flush();
        Partition partition = service.bean(BizTypes.class).named("article").partitionOf(item);
        Map<Long, Long> counts = Stream.generate(Site::newNumber).limit(24).collect(toMap(each -> each, each -> 500L));
        for (long each : counts.keySet()) {
            service.status("article", each, 1);
            service.bean(LikeWrites.class)
                    .write(
                            partition,
                            LongStream.rangeClosed(1, 500)
                                    .mapToObj(user -> Attempt.first(
                                            new Change(new LikeKey(each, user), true, Change.NOW, Change.Cause.USER)))
                                    .toList(),
                            Bulk.NO_CLICK_STANDS);
        }
        assertThat(service.report("article").get("unflushed").longValue()).isEqualTo(12_000);
        redis.call(commands -> commands.configSet("min-replicas-to-write", "1"));
        try {
            assertProblem(service.trySet("article", item, 2, true), 503, "redis-read-only");
            assertThat(service.status("article", item, 1)).isEqualTo(new LikeHttp.Status(false, 0));
            assertThat(service.readiness().status()).isEqualTo(200);
            assertThat(service.problems()).singleElement().asString().startsWith("redis: Redis refuses writes");

            service.flush();

            assertThat(site.database().counts("article")).containsAllEntriesOf(counts);
        } finally {
            redis.call(commands -> commands.configSet("min-replicas-to-write", "0"));
        }
        site.assertEverywhere(service, "article", counts);
    }

    @Test
    void aRequestEndsAtItsOwnDeadlineHoweverLongTheRedisClientWouldWait() {
        assertThat(Deadline.forRequest().remaining()).isLessThan(Duration.ofSeconds(3));
        try (Instance patient = site.start("spring.data.redis.timeout=1h")) {
            during(
                    redis,
                    true,
                    () -> assertProblem(
                            patient.trySet("article", Site.newId(), 1, true), 503, "redis-unavailable", "in time"));
        }
        eventually(service::flush);
    }

    @Test
    void aFrozenBrokerIsNamedThoughNothingWaitsForIt() {
        eventually(() -> assertThat(service.problems()).isEmpty());

        during(broker, true, () -> assertThat(service.problems()).containsExactly("broker: " + Relays.BROKER_SILENT));

        eventually(() -> assertThat(service.problems()).isEmpty());
    }

    @Test
    void aMasterThatWasDemotedIsLeftForWhateverItsAddressNowLeadsTo() {
        long item = Site.newId();
        service.like("article", item, 1);
        List<String> connections = scriptConnections();
        assertThat(connections).isNotEmpty();
        redis.call(commands -> commands.replicaof(Ports.HOST, Ports.free()));
        try {
            assertProblem(service.trySet("article", item, 2, true), 503, "redis-unavailable");
            eventually(() -> assertThat(scriptConnections()).noneMatch(connections::contains));
        } finally {
            redis.call(commands -> commands.replicaofNoOne());
        }
        eventually(() -> site.assertEverywhere(service, "article", item, 1));
    }

    private List<String> scriptConnections() {
        return redis.call(commands -> commands.clientList())
                .lines()
                .filter(client -> client.contains("cmd=eval") || client.contains("cmd=zrange"))
                .map(client -> client.split(" ", 2)[0])
                .toList();
    }

    @Test
    void withTheBrokerDownInstancesStartLikeAndFlushAndTheCountArrivesLaterUnaided() {
        long item = Site.newId();
        during(broker, false, () -> {
            try (Instance other = site.start()) {
                service.like("article", item, 1);
                assertThat(other.status("article", item, 1)).isEqualTo(new LikeHttp.Status(true, 1));
                service.flush();
                assertThat(site.database().counts("article")).containsEntry(item, 1L);
                assertThat(other.anonymous().get("/actuator/health/readiness").status())
                        .isEqualTo(200);
                assertThat(service.report().at("/outbox/depth").longValue()).isPositive();
                eventually(() -> assertThat(
                                service.report().at("/outbox/lastError").isString())
                        .isTrue());
            }
        });
        eventually(() -> assertThat(site.events.column("article")).containsEntry(item, 1L));
    }

    @Test
    void aBlockedBrokerHoldsUpNeitherLikesNorFlushes() {
        long item = Site.newId();
        broker.restartWithAlarm(true);
        try {
            for (long user = 1; user <= 3; user++) {
                service.like("comment", item, user);
            }
            eventually(() -> assertThat(service.report().at("/outbox/lastError").asString(""))
                    .contains("blocked"));
            service.like("comment", item, 4);
            assertThat(site.database().counts("comment")).containsEntry(item, 4L);
            assertThat(service.report().at("/outbox/depth").longValue()).isEqualTo(4);
        } finally {
            broker.restartWithAlarm(false);
        }
        site.assertEverywhere(service, "comment", item, 4);
    }

    private static void during(Server server, boolean hung, Runnable checks) {
        if (hung) {
            server.pause();
        } else {
            server.kill();
        }
        try {
            checks.run();
        } finally {
            if (hung) {
                server.resume();
            }
            server.start();
        }
    }
}
