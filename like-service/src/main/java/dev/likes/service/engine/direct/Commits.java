package dev.likes.service.engine.direct;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.likes.service.engine.Bulk;
import dev.likes.service.engine.Engine;
import dev.likes.service.ledger.BatchWriter;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Checkpoint;
import dev.likes.service.model.Partition;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Lanes;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.ItemTable;
import dev.likes.service.store.PartitionState;
import dev.likes.service.store.Records;
import dev.likes.service.store.TypeChanged;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Group commit. A partition's waiting writes share one transaction, which locks the partition, reads their items, works out
 * the {@link Batch} and stores it. A write is answered after that commit, so nothing acknowledged is anywhere but in the store.
 */
@Component
class Commits {

    /** A partition has this epoch while instances without Redis serve it. Redis never opens it, so a later cache starts empty. */
    private static final long OWN_EPOCH = -1;

    private static final int WRITES_PER_COMMIT = 500;
    private static final Duration FAILURE_SHOWN_FOR = Duration.ofSeconds(10);

    private final BatchWriter writer;
    private final Records records;
    private final ItemTable items;
    private final Catalog catalog;
    private final BizTypes types;
    private final RememberedClicks clicks;
    private final Presence presence;
    private final Lanes<Partition, Write, Supplier<Engine.Applied>> lanes;
    private final Cache<Partition, Throwable> failures =
            Caffeine.newBuilder().expireAfterWrite(FAILURE_SHOWN_FOR).build();

    Commits(
            BatchWriter writer,
            Records records,
            ItemTable items,
            Catalog catalog,
            BizTypes types,
            RememberedClicks clicks,
            Presence presence,
            Pools pools) {
        this.writer = writer;
        this.records = records;
        this.items = items;
        this.catalog = catalog;
        this.types = types;
        this.clicks = clicks;
        this.presence = presence;
        this.lanes = new Lanes<>(pools.flushes(), WRITES_PER_COMMIT, write -> 1, this::commit);
    }

    private record NewState(PartitionState state, List<Change> changes) implements BatchWriter.Plan {}

    CompletableFuture<Engine.Applied> submit(BizType type, Write write) {
        return lanes.submit(type.partitionOf(write.change().key().bizId()), write, write.deadline())
                .thenApply(Supplier::get);
    }

    /** Takes the partition over, or retires it if it is retiring. It returns once all earlier commits have ended. */
    void settle(Partition partition) {
        writer.commit(
                partition,
                state -> new NewState(
                        state.isActive() ? takenOver(state) : state.retiredAt(state.checkpoint()), List.of()));
    }

    @Nullable
    Throwable lastFailure(Partition partition) {
        return failures.getIfPresent(partition);
    }

    private List<Supplier<Engine.Applied>> commit(Partition partition, List<Write> writes) {
        try {
            Batch batch = writer.commit(partition, state -> plan(partition, state, writes));
            failures.invalidate(partition);
            return batch.outcomes();
        } catch (TypeChanged outdated) {
            types.refresh();
            throw outdated;
        } catch (RuntimeException failure) {
            failures.put(partition, failure);
            throw failure;
        }
    }

    private Batch plan(Partition partition, PartitionState state, List<Write> writes) {
        BizType type = partition.type();
        if (!state.isActive()) {
            throw new Refusal(
                    Reason.PARTITIONS_DIFFER, "The number of partitions of " + type.name() + " is being changed");
        }
        if (!types.isCurrent(type)) {
            throw new TypeChanged(type);
        }
        long now = catalog.now();
        var snapshot = new Snapshot(
                records,
                items,
                type,
                writes.stream().map(write -> write.change().key()).toList());
        RememberedClicks.Session session = clicks.begin(
                type,
                writes.stream()
                        .filter(write -> write.clicksStandFrom() != Bulk.NO_CLICK_STANDS)
                        .map(Write::change)
                        .toList());
        var batch = new Batch(type, takenOver(state), snapshot, session, now);
        writes.forEach(batch::add);
        session.save(partition, now);
        return batch;
    }

    /**
     * An instance with Redis is in the roster before it locks a partition, so only one engine ever has one. The new
     * checkpoint lies after whatever was abandoned in Redis.
     */
    private PartitionState takenOver(PartitionState state) {
        if (state.epoch() == OWN_EPOCH) {
            return state;
        }
        presence.requireNoRedis();
        return state.advancedTo(
                OWN_EPOCH, new Checkpoint(Math.max(state.checkpoint().millis(), catalog.now()) + 1, 0));
    }
}
