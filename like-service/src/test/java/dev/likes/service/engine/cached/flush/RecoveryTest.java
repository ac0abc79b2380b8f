package dev.likes.service.engine.cached.flush;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.LongOnMongoDb;
import dev.likes.service.NeedsRedis;
import dev.likes.service.Site;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.RedisServer;
import dev.likes.testkit.Servers;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

@Behaviour
@LongOnMongoDb
@NeedsRedis
class RecoveryTest {

    @AutoClose
    private final Site site = new Site(new Deployment(Servers.shared().redisServer(), Deployment.storeUnderTest()));

    private final RedisServer redis = Servers.shared().redisServer();
    private final long item = Site.newId();

    @Test
    void anOlderSnapshotUndoesNothingThatWasFlushed() {
        Instance service = site.start();
        service.likeAll("article", item, 1, 40);
        service.flush();
        service.like("article", item, 500);
        Path snapshot = redis.snapshot();
        service.unlike("article", item, 500);
        service.likeAll("article", item, 41, 100);
        service.flush();

        redis.restore(snapshot);
        eventually(() ->
                assertThat(service.like("article", item, 90).toString()).contains("\"count\":100,\"changed\":false"));
        service.like("article", item, 101);
        site.assertEverywhere(service, "article", item, 101);
        assertThat(service.status("article", item, 500).liked()).isFalse();
        assertThat(service.report("article").get("recoveries").longValue()).isEqualTo(2);
        eventually(() -> assertThat(site.keys("*:counts"))
                .as("only the open epoch's keys remain")
                .hasSize(1));
    }

    @Test
    void aSnapshotOfAnEarlierEpochCannotReplayItsUnflushedChanges() {
        Instance service = site.start();
        service.like("article", item, 1);
        service.flush();
        service.unlike("article", item, 1);
        Path snapshot = redis.snapshot();
        redis.empty();
        assertThat(service.like("article", item, 1).get("count").longValue()).isEqualTo(1);

        redis.restore(snapshot);
        eventually(() -> site.assertEverywhere(service, "article", item, 1));
    }

    @Test
    void aKilledRedisKeepsTheUnflushedLikesInItsLog() {
        Instance service = site.start();
        service.likeAll("article", item, 1, 30);
        redis.kill();
        redis.start();
        eventually(() -> site.assertEverywhere(service, "article", item, 30));
    }

    @Test
    void aRestoredStoreBecomesTheTruthAndTakesWhatWasUnflushed() {
        Instance service = site.start();
        service.likeAll("article", item, 1, 10);
        service.flush();
        eventually(() ->
                assertThat(service.report().at("/outbox/depth").longValue()).isZero());
        Runnable restore = site.database().backUp();
        service.likeAll("article", item, 11, 20);

        site.assertEverywhere(service, "article", item, 20);
        service.likeAll("article", item, 21, 23);

        restore.run();
        site.assertEverywhere(service, "article", item, 13);
        assertThat(service.status("article", item, 15).liked()).isFalse();
    }

    @Test
    void changingThePartitionsKeepsUnflushedLikesAndStopsInstancesThatDisagree() {
        Instance old = site.start();
        List<Long> items = Site.newIds(40);
        items.forEach(each -> old.like("article", each, 1));

        Instance wide = site.start("likes.types.article.partitions=4");
        assertProblem(old.trySet("article", item, 2, true), 503, "partitions-differ", "likes.types.article.partitions");
        eventually(() -> assertThat(old.readiness().text()).contains("DOWN", "likes.types.article.partitions"));
        assertThat(old.like("comment", item, 2).get("count").longValue()).isEqualTo(1);
        items.forEach(
                each -> assertThat(wide.like("article", each, 2).get("count").longValue())
                        .isEqualTo(2));
        assertThat(site.keys("{article:*}:*:counts")).hasSize(4);

        Instance narrow = site.start("likes.types.article.partitions=2");
        items.forEach(each -> assertProblem(wide.trySet("article", each, 3, true), 503, "partitions-differ"));
        site.assertEverywhere(narrow, "article", items.stream().collect(toMap(each -> each, each -> 2L)));
        assertThat(site.keys("{article:[23]}:*:counts")).isEmpty();
    }

    @Test
    void aTypeThatLeftTheConfigurationStillDrains() {
        Instance old = site.start("likes.types.video.routing-key=videos");
        old.likeAll("video", item, 1, 5);
        // Its last flush fails, as after a crash.
        site.deployment.store().stop();
        old.close();
        site.deployment.store().start();
        assertThat(site.database().records("video")).isEmpty();

        Instance restarted = site.start("likes.flush.interval=300ms");
        assertProblem(restarted.trySet("video", item, 6, true), 404, "unknown-biz-type");
        eventually(() -> assertThat(site.events.column("video")).containsEntry(item, 5L));
        assertThat(site.database().records("video").get(item)).hasSize(5);
    }

    @Test
    void aCleanShutdownFlushesAndAnnounces() {
        Instance service = site.start();
        service.likeAll("article", item, 1, 5);
        service.close();
        assertThat(site.database().counts("article")).containsEntry(item, 5L);
        assertThat(site.events.column("article")).containsEntry(item, 5L);
    }

    @Test
    void anotherStoresKeysAreNeverTouched() {
        Instance service = site.start();
        service.like("article", item, 1);
        var other = new Deployment(redis, Deployment.storeUnderTest());
        assertThatThrownBy(
                        () -> Instance.start(other.settings("likes.cache.key-prefix=" + site.deployment.keyPrefix())))
                .hasStackTraceContaining("likes.cache.key-prefix");
        try (Instance corrected = Instance.start(other.settings())) {
            assertThat(corrected.count("article", 1)).isZero();
        }
        site.assertEverywhere(service, "article", item, 1);
    }
}
