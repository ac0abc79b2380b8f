package dev.likes.service.engine.cached.upkeep;

import dev.likes.service.engine.cached.flush.Flushes;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Partition;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.redis.Journal;
import dev.likes.service.redis.PartitionStats;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.threads.Background;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Ticker;
import dev.likes.service.store.BizTypes;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** The built-in schedule: a flush of every partition in each interval, the types' own timers, and the housekeeper's rounds. */
@Component
class FlushTimer {
    private static final Duration HOUSEKEEPING = Duration.ofMillis(500);
    private static final Duration MOST_APART = Duration.ofMillis(100);

    private final Flushes flushes;
    private final Housekeeper housekeeper;
    private final Journal journal;
    private final Map<Integer, Duration> ownIntervals = new HashMap<>();
    private final BizTypes types;
    private final Duration interval;
    private final boolean hasScheduler;
    private final Deadline schedulerIsDue;

    FlushTimer(Flushes flushes, Housekeeper housekeeper, Journal journal, BizTypes types, LikeSettings settings) {

        this.flushes = flushes;
        this.housekeeper = housekeeper;
        this.journal = journal;
        for (BizType type : types.configured()) {
            Duration own = settings.of(type).flushInterval();
            if (own != null) {
                ownIntervals.put(type.id(), own);
            }
        }
        this.types = types;
        this.interval = settings.flush().interval();
        this.hasScheduler = settings.xxlJob().enabled();
        this.schedulerIsDue = Deadline.in(interval.multipliedBy(2));
    }

    void runOn(Ticker ticker) {
        ticker.every(interval, this::flushAll);
        ownIntervals.forEach((typeId, own) -> ticker.every(own, () -> flushBacklogs(typeId)));
        ticker.every(HOUSEKEEPING, () -> types.configuredPartitions().forEach(housekeeper::tend));
    }

    /** The flushes start a little apart, so that hundreds of partitions make no burst. */
    private void flushAll() {

        List<Partition> partitions = partitionsToFlush();
        Duration apart = Collections.min(List.of(
                MOST_APART, interval.multipliedBy(9).dividedBy(10L * Math.max(1, partitions.size()))));
        Deadline due = Deadline.in(Duration.ZERO);
        for (Partition partition : partitions) {
            Background.pause(due.remaining());
            due = due.plus(apart);
            boolean waitsLonger =
                    ownIntervals.getOrDefault(partition.type().id(), interval).compareTo(interval) > 0;
            if (!waitsLonger && (!hasScheduler || schedulerMissed(partition))) {
                flushes.start(partition);
            }
            housekeeper.tend(partition);
        }
    }

    /** A type's own timer may run every second, so it leaves the store alone while there is nothing to flush. */
    private void flushBacklogs(int typeId) {
        types.configuredPartitions().stream()
                .filter(partition -> partition.type().id() == typeId)
                .filter(this::hasBacklog)
                .forEach(flushes::start);
    }

    private boolean hasBacklog(Partition partition) {
        try {
            return journal.inspect(partition).backlog() > 0;
        } catch (Refusal closedOrDown) {
            return true;
        }
    }

    private List<Partition> partitionsToFlush() {
        try {
            return types.storedPartitions();
        } catch (RuntimeException storeIsDown) {
            // These fail too, which puts the cause in the log and the status, and has the housekeeper retry them.
            return types.configuredPartitions();
        }
    }

    private boolean schedulerMissed(Partition partition) {
        try {
            PartitionStats stats = journal.inspect(partition);
            return stats.scheduledAt() == 0
                    ? schedulerIsDue.passed()
                    : stats.now() - stats.scheduledAt() > 2 * interval.toMillis();
        } catch (Refusal closedOrDown) {
            return true;
        }
    }
}
