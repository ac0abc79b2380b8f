package dev.likes.service.engine.cached;

import static java.util.Objects.requireNonNull;

import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.redis.Installs;
import dev.likes.service.redis.Lookup;
import dev.likes.service.redis.Stamp;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.threads.LossyTable;
import dev.likes.service.runtime.threads.Pools;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/**
 * Decides from the reads which items stay in Redis, and which come in. A resident item that is read is renewed every few
 * seconds, so it is not evicted. An absent one is familiar once it has been asked for again, which a crawler's ids never are.
 */
@Component
class ReadTracker {

    private static final Duration RENEW_EVERY = Duration.ofSeconds(5);
    private static final int FAMILIAR_AFTER_MILLIS = 1000;
    private static final Set<Reason> NO_CACHING = Set.of(Reason.REDIS_FULL, Reason.REDIS_READ_ONLY);

    /** When each item was first seen or last renewed, in milliseconds. */
    private final LossyTable noted = new LossyTable();

    private final Map<Partition, List<Long>> due = new ConcurrentHashMap<>();
    private final Installs installs;
    private final LikeSettings.Cache settings;
    private final long renewEveryMillis;
    private final Executor afterGathering;

    ReadTracker(Installs installs, LikeSettings settings, Pools pools) {
        this.installs = installs;
        this.settings = settings.cache();
        this.renewEveryMillis =
                Math.min(RENEW_EVERY.toMillis(), settings.cache().idle().toMillis() / 3);
        this.afterGathering =
                CompletableFuture.delayedExecutor(renewEveryMillis / 50, TimeUnit.MILLISECONDS, pools.redis());
    }

    /**
     * Notes a read, and stamps those of its misses that may come in. Ids that are read only once get half the budget, so they
     * push out nothing.
     */
    Map<Long, Stamp> read(Partition partition, List<LikeKey> keys, Map<LikeKey, Lookup> misses) {
        int now = (int) TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
        long budget = settings.budgetOf(partition);
        List<Long> renewals = new ArrayList<>(0);
        Map<Long, Long> limits = new LinkedHashMap<>();
        for (LikeKey key : keys) {
            long subject = key.bizId() * 65_537 + partition.type().id();
            int then = noted.get(subject);
            boolean missed = !misses.isEmpty() && misses.containsKey(key);
            if (missed) {
                limits.putIfAbsent(
                        key.bizId(),
                        then != 0 && Integer.toUnsignedLong(now - then) >= FAMILIAR_AFTER_MILLIS
                                ? budget
                                : (budget + 1) / 2);
            }
            if (then == 0 || (!missed && Integer.toUnsignedLong(now - then) >= renewEveryMillis)) {
                noted.put(subject, now);
                if (!missed) {
                    renewals.add(key.bizId());
                }
            }
        }
        renewSoon(partition, renewals);
        return limits.isEmpty() ? Map.of() : stamp(partition, limits);
    }

    private Map<Long, Stamp> stamp(Partition partition, Map<Long, Long> limits) {
        try {
            return installs.stamp(partition, limits);
        } catch (Refusal refusal) {
            if (NO_CACHING.contains(refusal.reason())) {
                return Map.of();
            }
            throw refusal;
        }
    }

    /** A renewal that fails needs no report: the reads themselves fail, or the next renewal makes up for it. */
    private void renewSoon(Partition partition, List<Long> items) {
        if (items.isEmpty()) {
            return;
        }
        due.compute(partition, (same, gathered) -> {
            if (gathered != null) {
                gathered.addAll(items);
                return gathered;
            }
            var unused = CompletableFuture.runAsync(
                    () -> installs.renew(
                            partition, requireNonNull(due.remove(partition)), Duration.ofMillis(renewEveryMillis / 2)),
                    afterGathering);
            return items;
        });
    }
}
