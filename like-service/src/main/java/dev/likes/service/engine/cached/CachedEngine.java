package dev.likes.service.engine.cached;

import static java.util.Objects.requireNonNull;

import dev.likes.service.engine.Bulk;
import dev.likes.service.engine.Engine;
import dev.likes.service.engine.KnownLikers;
import dev.likes.service.engine.cached.copies.Backlog;
import dev.likes.service.engine.cached.copies.JournalReader;
import dev.likes.service.engine.cached.copies.JournalReaders;
import dev.likes.service.engine.cached.flush.Flushes;
import dev.likes.service.engine.cached.flush.Recoveries;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.LikeNames;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Status;
import dev.likes.service.redis.Durabilities;
import dev.likes.service.redis.Journal;
import dev.likes.service.redis.Residents;
import dev.likes.service.redis.WriteResult;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.runtime.threads.Pool;
import dev.likes.service.runtime.threads.Pools;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Component;

/** The engine with Redis. {@link Writes} and {@link Reads} do the work; the rest comes from the journal. */
@Component
class CachedEngine implements Engine {

    private final Writes writes;
    private final Reads reads;
    private final JournalReaders journals;
    private final Residents residents;
    private final Journal journal;
    private final Pool redis;
    private final Flushes flushes;
    private final Recoveries recoveries;
    private final Durabilities durabilities;
    private final BulkChanges bulk;

    CachedEngine(
            Writes writes,
            Reads reads,
            JournalReaders journals,
            Residents residents,
            Flushes flushes,
            Recoveries recoveries,
            Durabilities durabilities,
            BulkChanges bulk,
            Journal journal,
            Pools pools) {
        this.journal = journal;
        this.redis = pools.redis();
        this.writes = writes;
        this.reads = reads;
        this.journals = journals;
        this.residents = residents;
        this.flushes = flushes;
        this.recoveries = recoveries;
        this.durabilities = durabilities;
        this.bulk = bulk;
    }

    @Override
    public CompletableFuture<Applied> apply(BizType type, Change change, Deadline deadline) {
        Partition partition = type.partitionOf(change.key().bizId());
        return writes.write(partition, change, Bulk.NO_CLICK_STANDS, deadline).thenCompose(result -> {
            var applied = new Applied(result.changed(), result.item().status());
            if (durabilities.of(partition, result.position().epoch()) == BizType.Durability.WRITE_BEHIND) {
                return CompletableFuture.completedFuture(applied);
            }
            // A repeat waits too: the first attempt, which it stands on, may not be stored yet.
            return stored(partition, result, deadline).thenApply(stored -> applied);
        });
    }

    @Override
    public CompletableFuture<?> edit(
            BizType type, long bizId, LikeNames names, UnaryOperator<ItemRule> edit, Deadline deadline) {
        Partition partition = type.partitionOf(bizId);
        return writes.edit(partition, ItemRule.NONE, old -> new Change(bizId, edit.apply(old), names), deadline)
                .thenCompose(result -> stored(partition, result, deadline));
    }

    @Override
    public CompletableFuture<List<Status>> read(BizType type, List<LikeKey> keys, Deadline deadline) {
        return reads.read(type, keys, deadline);
    }

    @Override
    public CompletableFuture<List<Change>> unstoredOfItems(BizType type, List<Long> items, Deadline deadline) {
        Map<Partition, List<Long>> shares = type.byPartition(items, item -> item);
        return unstored(
                shares.keySet(),
                (partition, backlog) -> backlog.ofItems(requireNonNull(shares.get(partition))),
                deadline);
    }

    @Override
    public CompletableFuture<List<Change>> unstoredOfUser(BizType type, long userId, Deadline deadline) {
        return unstored(type.allPartitions(), (partition, backlog) -> backlog.ofUser(userId), deadline);
    }

    @Override
    public CompletableFuture<Map<Partition, List<Change>>> unstoredOfUser(
            List<Partition> partitions, long userId, Deadline deadline) {
        Map<Partition, List<Change>> found = new ConcurrentHashMap<>();
        return redis.run(deadline, () -> journal.withBacklog(partitions))
                .thenCompose(behind -> Futures.all(
                        behind,
                        partition -> unstored(List.of(partition), (same, backlog) -> backlog.ofUser(userId), deadline)
                                .thenAccept(changes ->
                                        found.compute(partition, (same, none) -> changes.isEmpty() ? null : changes))))
                .thenApply(all -> found);
    }

    @Override
    public CompletableFuture<Map<Long, KnownLikers>> knownLikers(
            BizType type, List<Long> items, int each, Deadline deadline) {
        return Futures.all(
                        type.byPartition(items, item -> item).entrySet(),
                        share -> journals.ask(
                                share.getKey(),
                                deadline,
                                reader -> reader.copies().likers(share.getValue(), each)))
                .thenApply(CachedEngine::joined);
    }

    @Override
    public CompletableFuture<Optional<Set<Long>>> moved(Partition partition, Deadline deadline) {
        return journals.ask(partition, deadline, JournalReader::takeMoved);
    }

    @Override
    public CompletableFuture<Map<Long, Long>> leaders(Reaction reaction, int limit, Deadline deadline) {
        return Futures.all(
                        reaction.type().allPartitions(),
                        partition -> recoveries.call(
                                partition, deadline, () -> residents.top(partition, reaction.place(), limit)))
                .thenApply(CachedEngine::joined);
    }

    @Override
    public CompletableFuture<?> flush(Collection<Partition> partitions, Deadline deadline) {
        return Futures.all(partitions, partition -> flushes.request(partition, deadline));
    }

    @Override
    public Bulk bulk(BizType type) {
        return bulk.begin(type);
    }

    private CompletableFuture<?> stored(Partition partition, WriteResult result, Deadline deadline) {
        return flushes.store(partition, result.position(), deadline);
    }

    /** A backlog that is too long to keep is flushed, and then the store has it all. */
    private CompletableFuture<List<Change>> unstored(
            Collection<Partition> partitions, BiFunction<Partition, Backlog, List<Change>> pick, Deadline deadline) {
        return Futures.all(
                        partitions,
                        partition -> journals.ask(
                                        partition,
                                        deadline,
                                        reader -> reader.inBacklog(backlog -> pick.apply(partition, backlog)))
                                .thenCompose(changes -> changes.map(CompletableFuture::completedFuture)
                                        .orElseGet(() -> flushes.request(partition, deadline)
                                                .thenApply(stored -> List.of()))))
                .thenApply(shares -> shares.stream().flatMap(List::stream).toList());
    }

    private static <T> Map<Long, T> joined(List<Map<Long, T>> shares) {
        Map<Long, T> all = new HashMap<>();
        shares.forEach(all::putAll);
        return all;
    }
}
