package dev.likes.service.admin;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.announce.Anonymizer;
import dev.likes.service.batching.Deadline;
import dev.likes.service.flush.FlushCoordinator;
import dev.likes.service.like.BulkChanges;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.monitor.Operations;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.Ledger;
import dev.likes.service.store.PartitionLocks;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Erasing a user and purging an item. Each flushes, then unlikes what the store has, so caches and columns follow. */
@Component
class Removals {
    private final BizTypes types;
    private final StoredLikes stored;
    private final UserTraces traces;
    private final Anonymizer anonymizer;
    private final PartitionLocks locks;
    private final FlushCoordinator flushes;
    private final BulkChanges bulk;
    private final Operations operations;

    Removals(
            BizTypes types,
            StoredLikes stored,
            UserTraces traces,
            Anonymizer anonymizer,
            PartitionLocks locks,
            FlushCoordinator flushes,
            BulkChanges bulk,
            Operations operations) {
        this.types = types;
        this.stored = stored;
        this.traces = traces;
        this.anonymizer = anonymizer;
        this.locks = locks;
        this.flushes = flushes;
        this.bulk = bulk;
        this.operations = operations;
    }

    /**
     * Returns how many likes were removed. With neither a type nor a time, it covers every type that the store has, configured
     * or not, and then removes the user's other traces.
     */
    long eraseUser(Id user, @Nullable BizType only, @Nullable Instant since, boolean dryRun) {
        try (var progress = operations.begin("erase", only, "likes")) {
            flushes.flush(only == null ? flushes.storedPartitions() : only.allPartitions(), Deadline.forOperation());
            Instant from = requireNonNullElse(since, Instant.EPOCH);
            long removed = (only == null ? types.stored() : List.of(only))
                    .stream()
                            .mapToLong(type -> remove(
                                    type, dryRun, progress, step -> stored.ofUser(type, user.number(), from, step)))
                            .sum();
            if (!dryRun && only == null && since == null) {
                traces.remove(user.number());
                anonymizer.forget(user);
            }
            return removed;
        }
    }

    /** Removes the item's likes in these reactions of its type. */
    long purgeItem(BizType type, List<BizType> reactions, long bizId, boolean dryRun) {
        try (var progress = operations.begin("purge", type, "likes")) {
            flushes.flush(List.of(type.partitionOf(bizId)), Deadline.forOperation());
            long removed = remove(type, dryRun, progress, step -> stored.ofItem(reactions, bizId, step));
            if (!dryRun && bizId < 0) {
                forgetText(type, bizId);
            }
            return removed;
        }
    }

    private long remove(BizType type, boolean dryRun, Operations.Progress progress, Consumer<StoredLikes.Step> walk) {
        BulkChanges.Run run = bulk.begin(type);
        var found = new AtomicLong();
        walk.accept((reaction, likes) -> {
            found.addAndGet(likes.size());
            run.apply(dryRun ? List.of() : StoredLikes.removals(reaction, likes));
            progress.advance(likes.size());
        });
        return dryRun ? found.get() : run.finish().removed();
    }

    /** The zero is in the outbox by now. A like that is still unflushed brings the text again, and a version follows the clock. */
    private void forgetText(BizType type, long bizId) {
        locks.locked(type.partitionOf(bizId), whole -> {
            List<Ledger.Transaction> reactions =
                    type.reactions().ids().stream().map(whole::forReaction).toList();
            boolean unliked = reactions.stream()
                    .flatMap(reaction -> reaction.counts(List.of(bizId)).values().stream())
                    .allMatch(count -> count.count() == 0);
            if (unliked) {
                reactions.forEach(reaction -> reaction.deleteCount(bizId));
                whole.deleteName(type.id(), bizId);
            }
            return unliked;
        });
    }
}
