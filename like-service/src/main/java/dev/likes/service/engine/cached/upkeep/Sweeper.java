package dev.likes.service.engine.cached.upkeep;

import dev.likes.service.engine.cached.flush.Flushes;
import dev.likes.service.model.Partition;
import dev.likes.service.redis.Evictions;
import dev.likes.service.redis.PartitionStats;
import dev.likes.service.redis.ServerProbe;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.threads.Deadline;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Keeps Redis to the working set: evicts idle items and those over the budget, and clears away old epochs. */
@Component
public class Sweeper {
    private static final Duration NEVER_IDLE = Duration.ofDays(36_500);
    private static final Duration RARELY = Duration.ofMinutes(10);

    /** On a Redis that is nearly full, perhaps with others' keys, only the items in use stay. */
    private static final Duration IDLE_WHEN_NEARLY_FULL = Duration.ofSeconds(30);

    private final Evictions evictions;
    private final ServerProbe server;
    private final Flushes flushes;
    private final LikeSettings.Cache settings;
    private final Set<Partition> empty = ConcurrentHashMap.newKeySet();
    private volatile Deadline fullUntil = Deadline.in(Duration.ZERO);
    private volatile Deadline nearlyFullUntil = Deadline.in(Duration.ZERO);

    Sweeper(Evictions evictions, ServerProbe server, Flushes flushes, LikeSettings settings) {
        this.evictions = evictions;
        this.server = server;
        this.flushes = flushes;
        this.settings = settings.cache();
    }

    /** Whether items should leave although they are not idle. Only flushed ones can. */
    boolean isCrowded(Partition partition, PartitionStats stats) {
        return stats.residentItems() > settings.budgetOf(partition)
                || (stats.residentItems() > 0 && server.isFull(partition));
    }

    /** How long a partition that nobody uses may go without a sweep. Lack of memory anywhere shortens that for all. */
    Duration timeBetweenSweeps(Partition partition) {
        if (empty.contains(partition)) {
            return RARELY;
        }
        return fullUntil.passed() ? shorter(idle(!nearlyFullUntil.passed()), RARELY) : Duration.ZERO;
    }

    public void sweep(Partition partition, PartitionStats stats) {
        if (stats.hasOldKeys()) {
            evictions.deleteOldKeys(partition);
        }
        boolean full = server.isFull(partition);
        if (full) {
            fullUntil = Deadline.in(Duration.ofSeconds(1));
        }
        if (stats.nearlyFull()) {
            nearlyFullUntil = Deadline.in(IDLE_WHEN_NEARLY_FULL.multipliedBy(2));
        }
        if (stats.residentItems() == 0) {
            empty.add(partition);
            return;
        }
        empty.remove(partition);
        long budget = settings.budgetOf(partition);
        // Going a little under the budget leaves room for the items that are read next.
        long keep = stats.residentItems() >= budget ? budget - budget / 10 : budget;
        shrink(partition, idle(stats.nearlyFull()), full ? Math.min(keep, stats.residentItems() * 3 / 4) : keep);
    }

    /** Evicts the idle items, and the oldest beyond {@code keep}, as far as that is safe now. */
    public void shrink(Partition partition, long keep) {
        shrink(partition, settings.idle(), keep);
    }

    private void shrink(Partition partition, Duration idle, long keep) {
        // While the store is down an evicted item could not come back, so idleness alone is no reason.
        Duration limit = flushes.lastFailure(partition) == null ? idle : NEVER_IDLE;
        boolean more = true;
        while (more) {
            more = evictions.evictSome(partition, limit, keep);
        }
    }

    private Duration idle(boolean nearlyFull) {
        return nearlyFull ? shorter(settings.idle(), IDLE_WHEN_NEARLY_FULL) : settings.idle();
    }

    private static Duration shorter(Duration one, Duration other) {
        return one.compareTo(other) <= 0 ? one : other;
    }
}
