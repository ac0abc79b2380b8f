package dev.likes.service.engine.cached.upkeep;

import dev.likes.service.engine.cached.flush.Flushes;
import dev.likes.service.engine.cached.flush.Recoveries;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Partition;
import dev.likes.service.model.failure.FailureLog;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.redis.ActivePartitions;
import dev.likes.service.redis.Durabilities;
import dev.likes.service.redis.Journal;
import dev.likes.service.redis.PartitionClosed;
import dev.likes.service.redis.PartitionStats;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.threads.Lanes;
import dev.likes.service.runtime.threads.Pool;
import dev.likes.service.runtime.threads.Pools;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Looks at a partition in Redis and starts what it needs: a recovery, an early flush, a trim or a sweep. It needs no store. A
 * partition that this instance has not used, and that needed nothing last time, is left alone for minutes.
 */
@Component
class Housekeeper {
    private final Journal journal;
    private final ActivePartitions active;
    private final Flushes flushes;
    private final Recoveries recoveries;
    private final Sweeper sweeper;
    private final Durabilities durabilities;
    private final long softLimit;
    private final FailureLog failures =
            new FailureLog(LoggerFactory.getLogger(Housekeeper.class), "Looking after Redis");
    private final Map<Partition, Long> lastLooks = new ConcurrentHashMap<>();

    /** Separate lanes, so that a long sweep does not delay an early flush. */
    private final Lanes<Partition, Boolean, Boolean> looks;

    private final Lanes<Partition, Boolean, Boolean> sweeps;

    Housekeeper(
            Journal journal,
            ActivePartitions active,
            Flushes flushes,
            Recoveries recoveries,
            Sweeper sweeper,
            Durabilities durabilities,
            Pools pools,
            LikeSettings settings) {
        this.looks = lanes(pools.redis(), "look", this::look);
        this.sweeps = lanes(pools.sweeps(), "sweep", partition -> sweeper.sweep(partition, journal.inspect(partition)));
        this.journal = journal;
        this.active = active;
        this.flushes = flushes;
        this.recoveries = recoveries;
        this.sweeper = sweeper;
        this.durabilities = durabilities;
        this.softLimit = settings.backlog().softLimit();
    }

    void tend(Partition partition) {
        Long last = lastLooks.get(partition);
        if (active.take(partition)
                || last == null
                || System.nanoTime() - last
                        >= sweeper.timeBetweenSweeps(partition).toNanos()) {
            lastLooks.put(partition, System.nanoTime());
            looks.start(partition, true);
        }
    }

    private void look(Partition partition) {
        PartitionStats stats = inspectOrClose(partition);
        boolean crowded = sweeper.isCrowded(partition, stats);
        // Such a backlog may have been acknowledged before Redis's append-only file was switched off.
        boolean exposed = partition.type().durability() == BizType.Durability.AUTO
                && durabilities.of(partition) == BizType.Durability.WRITE_THROUGH;
        if (stats.backlog() >= softLimit
                || (stats.backlog() > 0 && (crowded || exposed))
                || flushes.lastFailure(partition) != null) {
            flushes.start(partition);
        }
        if (stats.hasFlushedEntries()) {
            journal.tidy(partition);
        }
        if (crowded) {
            active.add(partition);
        }
        sweeps.start(partition, true);
    }

    /** A Redis that has been told to evict keys is drained and closed. It opens again once that is undone. */
    private PartitionStats inspectOrClose(Partition partition) {
        try {
            return journal.inspect(partition);
        } catch (Refusal refusal) {
            if (refusal.reason() == Reason.REDIS_MISCONFIGURED) {
                var unused = recoveries.resetCache(partition);
            }
            throw refusal;
        }
    }

    private Lanes<Partition, Boolean, Boolean> lanes(Pool pool, String name, Consumer<Partition> chore) {
        return Lanes.sharing(pool, (partition, asked) -> {
            try {
                chore.accept(partition);
                failures.clear(List.of(name, partition));
            } catch (PartitionClosed closed) {
                flushes.start(partition);
            } catch (RuntimeException failure) {
                failures.report(List.of(name, partition), failure);
                active.add(partition);
            }
            return true;
        });
    }
}
