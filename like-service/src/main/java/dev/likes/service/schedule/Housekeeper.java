package dev.likes.service.schedule;

import dev.likes.service.batching.Batcher;
import dev.likes.service.cache.Durabilities;
import dev.likes.service.cache.Journal;
import dev.likes.service.cache.PartitionClosed;
import dev.likes.service.cache.PartitionStats;
import dev.likes.service.cache.Touched;
import dev.likes.service.eviction.Sweeper;
import dev.likes.service.failure.FailureLog;
import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import dev.likes.service.flush.FlushCoordinator;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Partition;
import dev.likes.service.recovery.Recoveries;
import dev.likes.service.settings.LikeSettings;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Looks at a partition in Redis and starts what it needs: a recovery, an early flush, a trim or a sweep. It needs no store. A
 * partition that this instance has not touched, and that needed nothing last time, is left alone for minutes.
 */
@Component
class Housekeeper {
    private final Journal journal;
    private final Touched touched;
    private final FlushCoordinator flushes;
    private final Recoveries recoveries;
    private final Sweeper sweeper;
    private final Durabilities durabilities;
    private final long softLimit;
    private final FailureLog failures =
            new FailureLog(LoggerFactory.getLogger(Housekeeper.class), "Looking after Redis");
    private final Map<Partition, Long> lastLooks = new ConcurrentHashMap<>();

    /** Separate lanes, so that a long sweep does not delay an early flush. */
    private final Batcher<Partition, Boolean, Boolean> looks = lanes("look", this::look);

    private final Batcher<Partition, Boolean, Boolean> sweeps = lanes("sweep", this::sweep);

    Housekeeper(
            Journal journal,
            Touched touched,
            FlushCoordinator flushes,
            Recoveries recoveries,
            Sweeper sweeper,
            Durabilities durabilities,
            LikeSettings settings) {
        this.journal = journal;
        this.touched = touched;
        this.flushes = flushes;
        this.recoveries = recoveries;
        this.sweeper = sweeper;
        this.durabilities = durabilities;
        this.softLimit = settings.backlog().softLimit();
    }

    void tend(Partition partition) {
        Long last = lastLooks.get(partition);
        if (touched.take(partition)
                || last == null
                || System.nanoTime() - last
                        >= sweeper.timeBetweenSweeps(partition).toNanos()) {
            lastLooks.put(partition, System.nanoTime());
            looks.start(partition, true);
        }
    }

    private void look(Partition partition) {
        PartitionStats stats = inspectOrClose(partition);
        boolean crowded = partition.eachReaction().stream()
                .anyMatch(each -> sweeper.isCrowded(each, each.equals(partition) ? stats : journal.inspect(each)));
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
            touched.add(partition);
        }
        sweeps.start(partition, true);
    }

    /** A Redis that has been told to evict keys is drained and closed. It opens again once that is undone. */
    private PartitionStats inspectOrClose(Partition partition) {
        try {
            return journal.inspect(partition);
        } catch (Refusal refusal) {
            if (refusal.reason() == Reason.REDIS_MISCONFIGURED) {
                recoveries.resetCache(partition);
            }
            throw refusal;
        }
    }

    private void sweep(Partition partition) {
        partition.eachReaction().forEach(each -> sweeper.sweep(each, journal.inspect(each)));
    }

    private Batcher<Partition, Boolean, Boolean> lanes(String name, Consumer<Partition> chore) {
        return Batcher.running(name, Integer.MAX_VALUE, (partition, asked) -> {
            try {
                chore.accept(partition);
                failures.clear(List.of(name, partition));
            } catch (PartitionClosed closed) {
                flushes.start(partition);
            } catch (RuntimeException failure) {
                failures.report(List.of(name, partition), failure);
                touched.add(partition);
            }
        });
    }
}
