package dev.likes.service.like;

import dev.likes.service.batching.Background;
import dev.likes.service.batching.Chunks;
import dev.likes.service.batching.Deadline;
import dev.likes.service.cache.Clicks;
import dev.likes.service.cache.Durabilities;
import dev.likes.service.cache.Installs;
import dev.likes.service.cache.Journal;
import dev.likes.service.cache.LikeWrites;
import dev.likes.service.cache.PartitionStats;
import dev.likes.service.cache.WriteResult;
import dev.likes.service.eviction.Sweeper;
import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import dev.likes.service.flush.FlushCoordinator;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Position;
import dev.likes.service.recovery.Recoveries;
import dev.likes.service.settings.LikeSettings;
import dev.likes.service.store.TypeChanged;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Sends many changes the ordinary way of a like, pausing for flushes and sweeps so that live traffic keeps its room. */
@Component
public class BulkChanges {

    private static final int CHUNK = 500;
    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final LikeWrites pages;
    private final Loader loader;
    private final Journal journal;
    private final FlushCoordinator flushes;
    private final Recoveries recoveries;
    private final Sweeper sweeper;
    private final Durabilities durabilities;
    private final LikeSettings settings;

    BulkChanges(
            LikeWrites pages,
            Loader loader,
            Journal journal,
            FlushCoordinator flushes,
            Recoveries recoveries,
            Sweeper sweeper,
            Durabilities durabilities,
            LikeSettings settings) {
        this.pages = pages;
        this.loader = loader;
        this.journal = journal;
        this.flushes = flushes;
        this.recoveries = recoveries;
        this.sweeper = sweeper;
        this.durabilities = durabilities;
        this.settings = settings;
    }

    /** What a run's changes did. */
    public record Totals(long added, long removed) {}

    public Run begin(BizType type) {
        return new Run(type);
    }

    /** One import or removal. */
    public final class Run {
        private final BizType type;
        private final Map<Partition, Position> accepted = new HashMap<>();

        private final Map<Partition, Set<Page>> full = new HashMap<>();
        private long added;
        private long removed;

        private Run(BizType type) {
            this.type = type;
        }

        /** Changes of one like key take effect in their order. */
        public void apply(List<Change> changes) {
            type.byPartition(changes, change -> change.key().bizId())
                    .forEach((partition, share) -> apply(partition, share, Clicks.NEVER));
        }

        void apply(Partition partition, List<Change> changes, long clicksStandFrom) {
            for (List<Change> chunk : Chunks.of(changes, CHUNK)) {
                recoveries.retrying(Deadline.forOperation(), () -> makeRoom(partition));
                waves(chunk).forEach(wave -> write(partition, wave, clicksStandFrom));
            }
        }

        /** Returns once every change is in the store. */
        public Totals finish() {
            accepted.forEach((partition, position) -> Deadline.forOperation()
                    .awaitStore(flushes.request(partition))
                    .requireCovers(position));
            return new Totals(added, removed);
        }

        private void write(Partition partition, List<Change> changes, long clicksStandFrom) {
            Deadline deadline = Deadline.in(PATIENCE);
            boolean repeat = false;
            for (List<Change> left = changes; !left.isEmpty(); repeat = true) {
                if (deadline.passed()) {
                    throw new Refusal(
                            Reason.STORE_UNAVAILABLE, "Items of " + partition + " could not be loaded in time");
                }
                try {
                    full.forEach(pages::split);
                    full.clear();
                    var wanted = Loader.Wanted.forWrites(
                            left.stream().map(Change::key).toList());
                    partition.eachReaction().forEach(reaction -> loader.load(reaction, List.of(wanted)));
                    left = tryOnce(partition, left, repeat, clicksStandFrom);
                } catch (Refusal refusal) {
                    if (deadline.passed()
                            || refusal instanceof TypeChanged
                            || !Set.of(Reason.RECOVERING, Reason.BACKLOG_FULL, Reason.REDIS_FULL)
                                    .contains(refusal.reason())) {
                        throw refusal;
                    }
                    flushes.flush(List.of(partition), deadline);
                    Background.pause(PAUSE);
                }
            }
        }

        /** Counts what was written, notes the pages that were full, and returns what is left to write. */
        private List<Change> tryOnce(Partition partition, List<Change> changes, boolean repeat, long clicksStandFrom) {
            List<WriteResult> results = pages.write(
                    partition,
                    changes.stream()
                            .map(change -> new LikeWrites.Attempt(change, repeat))
                            .toList(),
                    clicksStandFrom);
            List<Change> left = new ArrayList<>();
            for (int i = 0; i < changes.size(); i++) {
                WriteResult result = results.get(i);
                // The first epoch is kept, as only that one can vouch for the first changes.
                accepted.merge(
                        partition,
                        result.position(),
                        (old, now) -> old.epoch() == now.epoch() && now.sequence() > old.sequence() ? now : old);
                if (result.outcome() == WriteResult.Outcome.PAGE_FULL) {
                    full.computeIfAbsent(partition.forReaction(changes.get(i).reaction()), reaction -> new HashSet<>())
                            .add(Page.of(changes.get(i).key(), result.depth()));
                }
                if (!result.isDone()) {
                    left.add(changes.get(i));
                } else if (result.changed() && changes.get(i).liked()) {
                    added++;
                } else if (result.changed()) {
                    removed++;
                }
            }
            return left;
        }
    }

    /** Waits until the backlog and the cache can take another chunk. It gives up on the cache if live traffic keeps it full. */
    private PartitionStats makeRoom(Partition partition) {
        PartitionStats stats = journal.inspect(partition);
        long soft = durabilities.of(partition) == BizType.Durability.WRITE_THROUGH
                ? CHUNK
                : settings.backlog().softLimit();
        if (stats.backlog() >= Math.min(2 * soft, settings.backlog().hardLimit() / 2)) {
            flushes.flush(List.of(partition), Deadline.forOperation());
        } else if (stats.backlog() >= soft / 2) {
            flushes.start(partition);
        }
        long budget = settings.cache().budgetOf(partition);
        long room = Math.max(0, budget - CHUNK);
        for (Deadline patience = Deadline.in(Installs.MINIMUM_RESIDENCE.multipliedBy(2));
                stats.residentItems() > room && !patience.passed(); ) {
            flushes.start(partition);
            partition.eachReaction().forEach(reaction -> sweeper.shrink(reaction, Math.max(0, room - budget / 10)));
            stats = journal.inspect(partition);
            if (stats.residentItems() > room) {
                Background.pause(PAUSE);
            }
        }
        return stats;
    }

    /** Splits changes so that no list has a like key twice, and a like key's changes stand in lists of rising order. */
    private static List<List<Change>> waves(List<Change> changes) {
        List<List<Change>> waves = new ArrayList<>();
        Map<LikeKey, Integer> seen = new HashMap<>();
        for (Change change : changes) {
            int wave = seen.merge(change.key(), 1, Integer::sum) - 1;
            if (wave == waves.size()) {
                waves.add(new ArrayList<>());
            }
            waves.get(wave).add(change);
        }
        return waves;
    }
}
