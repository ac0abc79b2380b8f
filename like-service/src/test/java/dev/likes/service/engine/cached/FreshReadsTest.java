package dev.likes.service.engine.cached;

import static dev.likes.testkit.Waiting.inParallel;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.service.engine.Engine;
import dev.likes.service.engine.cached.flush.Recoveries;
import dev.likes.service.engine.cached.upkeep.Sweeper;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Status;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.redis.Stamp;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.store.BizTypes;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * One instance writes, and the other reads straight after, through flushes, page splits, evictions and recoveries. It
 * calls below HTTP, so that {@code -Dtest.tries=1000000} takes minutes.
 */
class FreshReadsTest {
    private static final int TRIES = Integer.getInteger("test.tries", 12_800);
    private static final int CLIENTS = 64;
    private static final int USERS_OF_A_CLIENT = 20;
    private static final int UPSETS = 12;

    @AutoClose
    private final Site site = new Site();

    private final List<Instance> instances = List.of(site.start(), site.start());
    private final long crowded = Site.newNumber();
    private final AtomicInteger tried = new AtomicInteger();
    private final AtomicBoolean sawSplit = new AtomicBoolean();

    @Test
    void noAnswerIsStale() {
        List<Long> ownItems = Stream.generate(Site::newNumber).limit(CLIENTS).toList();
        inParallel(CLIENTS, CLIENTS, client -> run(client, ownItems.get(client)));

        double copied = instances.stream()
                .mapToDouble(each -> each.metric("likes_local_answers_total"))
                .sum();
        System.out.printf(
                "MEASURED %,d tries: %,.0f of their %,d answers came from copies%n", TRIES, copied, 2 * TRIES);
        assertThat(copied).isGreaterThan(TRIES / 2.0);
        assertThat(sawSplit).isTrue();
    }

    /** A client has its own users, and one item whose count only it moves. All clients share the crowded item. */
    private int run(int client, long own) {
        var random = new Random(client);
        Engine writer = instances.get(client % 2).bean(Engine.class);
        Engine reader = instances.get(1 - client % 2).bean(Engine.class);
        BizType type = instances.get(0).bean(BizTypes.class).named("article");
        Map<Long, Set<Long>> likers = Map.of(own, new HashSet<>(), crowded, new HashSet<>());
        for (int count; (count = tried.incrementAndGet()) <= TRIES; ) {
            long item = random.nextBoolean() ? own : crowded;
            long user = 1L + (long) client * USERS_OF_A_CLIENT + random.nextInt(USERS_OF_A_CLIENT);
            boolean liked = likers.get(item).add(user) || !likers.get(item).remove(user);
            var change = new Change(new LikeKey(item, user), liked, Change.NOW, Change.Cause.USER);
            repeated(() -> Futures.await(writer.apply(type, change, Deadline.forRequest())));

            List<LikeKey> keys = List.of(new LikeKey(own, user), new LikeKey(crowded, user));
            List<Status> seen = repeated(() -> Futures.await(reader.read(type, keys, Deadline.forRequest())));
            assertThat(seen.get(0).holds(0)).isEqualTo(likers.get(own).contains(user));
            assertThat(seen.get(1).holds(0)).isEqualTo(likers.get(crowded).contains(user));
            assertThat(seen.get(0).count(0)).isEqualTo(likers.get(own).size());
            if (count % Math.min(5000, TRIES / UPSETS) == 0) {
                upset(instances.get(client % 2), type.partitionOf(own), count / Math.min(5000, TRIES / UPSETS));
            }
        }
        return client;
    }

    /** Every turn flushes. One in four then evicts all that it can, and one in four begins a new epoch. */
    private void upset(Instance instance, Partition partition, int turn) {
        sawSplit.compareAndSet(false, !site.keys("*:p:" + crowded + ":?").isEmpty());
        instance.flush();
        if (turn % 4 == 1) {
            String meta = site.keys("{article:0}:meta").get(0);
            site.redis()
                    .holderOf(meta)
                    .call(redis -> redis.hincrby(meta, "offset", Stamp.MINIMUM_RESIDENCE.toMillis() + 1));
            instance.bean(Recoveries.class).await(partition, () -> {
                instance.bean(Sweeper.class).shrink(partition, 0);
                return partition;
            });
        } else if (turn % 4 == 3) {
            instance.bean(Recoveries.class).resetCache(partition).join();
        }
    }

    /** As a client repeats a 503. */
    private static <T> T repeated(Supplier<T> request) {
        for (int refusals = 0; ; refusals++) {
            try {
                return request.get();
            } catch (Refusal refusal) {
                if (refusals == 10) {
                    throw refusal;
                }
            }
        }
    }
}
