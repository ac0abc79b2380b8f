package dev.likes.service.redis;

import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.service.engine.cached.flush.Recoveries;
import dev.likes.service.model.Checkpoint;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Position;
import dev.likes.service.model.ReactionPage;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.store.BizTypes;
import dev.likes.testkit.LikeHttp;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The guards of the scripts, each met in the order of events that it exists for. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class InterleavingsTest {

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start();
    private final Partition partition =
            service.bean(BizTypes.class).named("article").partitionOf(1);
    private final Installs installs = service.bean(Installs.class);
    private final Lookups lookups = service.bean(Lookups.class);
    private final Epochs epochs = service.bean(Epochs.class);

    @Test
    void aSlowLoadOverwritesNeitherThePageNorTheCountThatAppearedMeanwhile() {
        long item = Site.newId();
        Stamp stamp = installs.stamp(partition, Map.of(item, Long.MAX_VALUE)).get(item);
        service.like("article", item, 1);
        install(item, stamp, 9, Map.of(Page.root(item), List.of(2L), Page.of(new LikeKey(item, 2), 1), List.of(2L)));
        assertThat(service.status("article", item, 2)).isEqualTo(new LikeHttp.Status(false, 1));
        assertThat(site.keys("*:p:" + item + ":*")).hasSize(1);
    }

    @Test
    void aLoadOlderThanTheMinimumResidenceIsRefused() {
        long item = Site.newId();
        Stamp stamp = installs.stamp(partition, Map.of(item, Long.MAX_VALUE)).get(item);
        var old = new Stamp(stamp.epoch(), stamp.time() - Stamp.MINIMUM_RESIDENCE.toMillis());

        install(item, old, 1, Map.of(Page.root(item), List.of(2L)));
        assertThat(lookups.read(partition, List.of(new LikeKey(item, 2))).get(0).isKnown())
                .isFalse();
    }

    @Test
    void aLoadFromBeforeARecoveryIsRefused() {
        long item = Site.newId();
        Stamp stamp = installs.stamp(partition, Map.of(item, Long.MAX_VALUE)).get(item);
        service.bean(Recoveries.class).resetCache(partition).join();

        install(item, stamp, 1, Map.of(Page.root(item), List.of(2L)));
        assertThat(service.status("article", item, 2)).isEqualTo(new LikeHttp.Status(false, 0));
    }

    @Test
    void anItemThatIsBeingLoadedIsNotEvicted() {
        service.flush();
        // A try that outlasts the minimum residence proves nothing, and is made again with another item.
        eventually(() -> {
            long item = Site.newId();
            Stamp stamp =
                    installs.stamp(partition, Map.of(item, Long.MAX_VALUE)).get(item);
            install(item, stamp, 0, Map.of(Page.root(item), List.of()));

            service.bean(Evictions.class).evictSome(partition, Duration.ZERO, 0);

            assertThat(site.keys("*:p:" + item + ":")).hasSize(1);
        });
    }

    @Test
    void aRecoveryThatWasOvertakenCannotOpenThePartition() {
        long item = Site.newId();
        service.like("article", item, 1);
        JournalBatch closed = epochs.readOrClose(partition, 0, Checkpoint.ZERO, "test");
        service.flush();
        service.like("article", item, 2);
        assertThat(epochs.open(partition, closed.epoch(), closed.end())).isFalse();
        site.assertEverywhere(service, "article", item, 2);
    }

    @Test
    void aRedisClockThatStepsBackLosesNothing() {
        long item = Site.newId();
        service.like("comment", item, 1);
        String meta = site.keys("{comment:0}:meta").get(0);
        // As if Redis's clock had been an hour ahead until now.
        site.redis().holderOf(meta).call(redis -> redis.hincrby(meta, "clock", 3_600_000));
        service.like("comment", item, 2);
        service.flush();
        site.redis().empty();
        service.likeAll("comment", item, 3, 4);
        site.assertEverywhere(service, "comment", item, 4);
    }

    @Test
    void aFlushedPositionVouchesOnlyForItsOwnEpoch() {
        assertThatThrownBy(() -> new Position(2, 100).requireCovers(new Position(1, 5)))
                .isInstanceOf(Refusal.class);
        assertThatThrownBy(() -> new Position(1, 4).requireCovers(new Position(1, 5)))
                .isInstanceOf(Refusal.class);
    }

    private void install(long item, Stamp stamp, long count, Map<Page, List<Long>> pages) {
        Map<ReactionPage, List<Long>> ofTheLike = new HashMap<>();
        pages.forEach((page, users) -> ofTheLike.put(new ReactionPage(0, page), users));
        installs.install(partition, List.of(new Loaded(item, stamp, ItemRule.NONE, List.of(count), ofTheLike)));
    }
}
