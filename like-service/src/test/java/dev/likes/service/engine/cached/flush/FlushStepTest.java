package dev.likes.service.engine.cached.flush;

import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.inParallel;
import static dev.likes.testkit.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.NeedsRedis;
import dev.likes.service.Site;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Position;
import dev.likes.service.redis.ActivePartitions;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.Ledger;
import dev.likes.testkit.Waiting;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@Behaviour
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@NeedsRedis
class FlushStepTest {
    @AutoClose
    private final Site site = new Site();

    private final Instance service =
            site.start("likes.types.video.partitions=8", "likes.types.comment.durability=write-through");
    private final FlushStep steps = service.bean(FlushStep.class);
    private final Partition partition =
            service.bean(BizTypes.class).named("article").partitionOf(1);

    @Test
    void aStepStoresTheChangesWithTheirCheckpointAndTheNextFindsNothing() {
        long item = Site.newId();
        service.flush();
        service.likeAll("article", item, 1, 3);

        FlushStep.Flushed first = steps.take(partition);
        FlushStep.Flushed second = steps.take(partition);

        assertThat(first.changes()).hasSize(3);
        assertThat(first.stored()).isEqualTo(first.accepted());
        assertThat(second.changes()).isEmpty();
        assertThat(second.state()).isEqualTo(first.state());
        assertThat(site.database().records("article").get(item)).containsExactlyInAnyOrder(1L, 2L, 3L);
    }

    @Test
    void aRunningPassAcknowledgesWhatItHasReadAndNothingLater() {
        var turns = new Semaphore(0);
        var waitingSteps = new FlushStep(null, null) {
            @Override
            Flushed take(Partition same) {
                turns.acquireUninterruptibly();
                return steps.take(same);
            }
        };
        var flushes = new Flushes(
                waitingSteps,
                service.bean(Recoveries.class),
                service.bean(ActivePartitions.class),
                service.bean(Pools.class),
                new SimpleMeterRegistry());
        long item = Site.newId();
        service.like("article", item, 1);
        Position start = steps.take(partition).stored();
        flushes.start(partition);
        until("the pass to begin", turns::hasQueuedThreads);

        service.like("article", item, 2);
        var read = flushes.store(partition, new Position(start.epoch(), start.sequence() + 1), Deadline.forOperation());
        var later =
                flushes.store(partition, new Position(start.epoch(), start.sequence() + 2), Deadline.forOperation());
        turns.release();

        assertThat(read).succeedsWithin(Duration.ofSeconds(30));
        until("the next pass to begin", turns::hasQueuedThreads);
        assertThat(later).isNotDone();
        service.like("article", item, 3);
        turns.release();
        assertThat(later).succeedsWithin(Duration.ofSeconds(30));
        assertThat(site.database().records("article").get(item)).containsExactlyInAnyOrder(1L, 2L, 3L);
    }

    @Test
    void anErasedUsersIdIsSoonInNoRedisKey() {
        long user = Site.newId();
        service.like("article", Site.newId(), user);
        long number =
                service.bean(IdReader.class).user("userId", Long.toString(user)).number();
        assertThat(keysHolding(number)).hasSize(2);

        service.service().send("DELETE", "/api/v1/users/" + user + "/likes").ok();

        eventually(() -> assertThat(keysHolding(number)).isEmpty());
    }

    @Test
    void aVanishedInstancesLocksHoldUpOnlyItsOwnPartitionsAndNotForLong() {
        List<Partition> held = service.bean(BizTypes.class).named("video").allPartitions();
        long item = Site.newId();
        service.like("video", item, 1);
        var locked = new CountDownLatch(held.size());
        var gone = new CountDownLatch(1);
        // To the store, a transaction that falls silent is what a vanished host leaves behind.
        Ledger vanishing = site.start("likes.types.video.partitions=8").bean(Ledger.class);
        var transactions = CompletableFuture.runAsync(() -> inParallel(
                held.size(),
                held.size(),
                i -> vanishing.locked(held.get(i), transaction -> {
                    locked.countDown();
                    return Waiting.unchecked(() -> gone.await(2, TimeUnit.MINUTES));
                })));
        try {
            until("the locks to be taken", () -> locked.getCount() == 0);
            held.forEach(service.bean(Flushes.class)::start);

            service.like("comment", item, 1);
            service.like("comment", item, 2);

            assertThat(site.database().counts("video")).doesNotContainKey(item);
            site.assertEverywhere(service, "video", item, 1);
        } finally {
            gone.countDown();
            transactions.exceptionally(ended -> null).join();
        }
    }

    private List<String> keysHolding(long user) {
        return site.keys("{*").stream()
                .filter(key -> site.redis()
                        .holderOf(key)
                        .call(redis -> switch (redis.type(key)) {
                            case "stream" ->
                                redis.xrange(key, io.lettuce.core.Range.unbounded())
                                        .toString();
                            case "set" -> redis.smembers(key).toString();
                            case "zset" -> redis.zrange(key, 0, -1).toString();
                            default -> redis.hgetall(key).toString();
                        })
                        .contains(Long.toString(user)))
                .toList();
    }
}
