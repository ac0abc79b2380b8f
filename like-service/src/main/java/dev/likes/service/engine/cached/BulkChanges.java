package dev.likes.service.engine.cached;

import dev.likes.service.engine.Bulk;
import dev.likes.service.engine.cached.flush.Flushes;
import dev.likes.service.engine.cached.flush.Recoveries;
import dev.likes.service.engine.cached.upkeep.Sweeper;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Position;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.redis.Clicks;
import dev.likes.service.redis.Durabilities;
import dev.likes.service.redis.Journal;
import dev.likes.service.redis.PartitionStats;
import dev.likes.service.redis.Stamp;
import dev.likes.service.redis.WriteResult;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.threads.Background;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.store.TypeChanged;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Sends many changes through {@link Writes}, pausing for flushes and sweeps so that live traffic keeps its room. */
@Component
class BulkChanges {

    private static final int CHUNK = 500;
    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Set<Reason> EASED_BY_A_FLUSH =
            Set.of(Reason.RECOVERING, Reason.BACKLOG_FULL, Reason.REDIS_FULL);

    private final Writes writes;
    private final Clicks clicks;
    private final Journal journal;
    private final Flushes flushes;
    private final Recoveries recoveries;
    private final Sweeper sweeper;
    private final Durabilities durabilities;
    private final LikeSettings settings;

    BulkChanges(
            Writes writes,
            Clicks clicks,
            Journal journal,
            Flushes flushes,
            Recoveries recoveries,
            Sweeper sweeper,
            Durabilities durabilities,
            LikeSettings settings) {
        this.writes = writes;
        this.clicks = clicks;
        this.journal = journal;
        this.flushes = flushes;
        this.recoveries = recoveries;
        this.sweeper = sweeper;
        this.durabilities = durabilities;
        this.settings = settings;
    }

    Bulk begin(BizType type) {
        return new Run(type);
    }

    private final class Run implements Bulk {

        private final BizType type;
        private final Map<Partition, Position> accepted = new HashMap<>();
        private long added;
        private long removed;

        Run(BizType type) {
            this.type = type;
        }

        @Override
        public void apply(List<Change> changes, long clicksStandFrom) {
            type.byPartition(changes, change -> change.key().bizId()).forEach((partition, share) -> {
                for (List<Change> chunk : Chunks.of(share, CHUNK)) {
                    makeRoom(partition);
                    waves(chunk).forEach(wave -> write(partition, wave, clicksStandFrom));
                }
            });
        }

        @Override
        public Totals finish() {
            accepted.forEach((partition, position) -> flushes.await(partition).requireCovers(position));
            accepted.clear();
            return new Totals(added, removed);
        }

        @Override
        public void settle(Partition partition) {
            if (recoveries.await(partition, () -> journal.inspect(partition)).backlog() > 0) {
                flushes.await(partition);
            }
        }

        @Override
        public Watch watchClicks(Partition partition, Duration time) {
            return recoveries.await(partition, () -> clicks.watch(partition, time, Watch::new));
        }

        @Override
        public List<Change> standing(Partition partition, List<Change> changes) {
            return clicks.standing(partition, changes);
        }

        private void write(Partition partition, List<Change> wave, long clicksStandFrom) {
            Deadline deadline = Deadline.in(PATIENCE);
            for (List<Change> left = wave; !left.isEmpty(); ) {
                List<CompletableFuture<WriteResult>> results = left.stream()
                        .map(change -> writes.write(partition, change, clicksStandFrom, deadline))
                        .toList();
                List<Change> again = new ArrayList<>();
                for (int i = 0; i < left.size(); i++) {
                    try {
                        count(partition, left.get(i), Futures.await(results.get(i)));
                    } catch (Refusal | DataAccessException failure) {
                        if (deadline.passed() || !mayPass(failure)) {
                            throw failure;
                        }
                        again.add(left.get(i));
                    }
                }
                left = again;
                if (!left.isEmpty()) {
                    flushes.await(partition);
                    Background.pause(PAUSE);
                }
            }
        }

        private void count(Partition partition, Change change, WriteResult result) {
            // No flush vouches for changes that were taken in two epochs.
            accepted.merge(
                    partition,
                    result.position(),
                    (old, now) -> new Position(
                            old.epoch() == now.epoch() ? old.epoch() : Position.NO_EPOCH,
                            Math.max(old.sequence(), now.sequence())));
            added += result.changed() && change.liked() ? 1 : 0;
            removed += result.changed() && !change.liked() ? 1 : 0;
        }
    }

    /** A load may outlast a request's time limit on a busy store. One that is down fails the flush as well. */
    private static boolean mayPass(RuntimeException failure) {
        return !(failure instanceof Refusal refusal)
                || (EASED_BY_A_FLUSH.contains(refusal.reason()) && !(refusal instanceof TypeChanged));
    }

    /** Waits until the backlog and the cache can take another chunk. It gives up on the cache if live traffic keeps it full. */
    private void makeRoom(Partition partition) {
        PartitionStats stats = recoveries.await(partition, () -> journal.inspect(partition));
        long soft = durabilities.of(partition) == BizType.Durability.WRITE_THROUGH
                ? CHUNK
                : settings.backlog().softLimit();
        if (stats.backlog() >= Math.min(2 * soft, settings.backlog().hardLimit() / 2)) {
            flushes.await(partition);
        } else if (stats.backlog() >= soft / 2) {
            flushes.start(partition);
        }
        long budget = settings.cache().budgetOf(partition);
        long room = Math.max(0, budget - CHUNK);
        Deadline patience = Deadline.in(Stamp.MINIMUM_RESIDENCE.multipliedBy(2));
        while (stats.residentItems() > room && !patience.passed()) {
            flushes.start(partition);
            stats = recoveries.await(partition, () -> {
                sweeper.shrink(partition, Math.max(0, room - budget / 10));
                return journal.inspect(partition);
            });
            if (stats.residentItems() > room) {
                Background.pause(PAUSE);
            }
        }
    }

    /** Splits changes so that no list has a like key twice, and a like key's changes stand in lists of rising order. */
    private static Collection<List<Change>> waves(List<Change> changes) {
        Map<LikeKey, Integer> seen = new HashMap<>();
        Map<Integer, List<Change>> waves = new TreeMap<>();
        changes.forEach(
                change -> waves.computeIfAbsent(seen.merge(change.key(), 1, Integer::sum), wave -> new ArrayList<>())
                        .add(change));
        return waves.values();
    }
}
