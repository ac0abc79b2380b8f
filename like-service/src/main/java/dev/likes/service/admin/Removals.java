package dev.likes.service.admin;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.admin.status.Operations;
import dev.likes.service.engine.Bulk;
import dev.likes.service.engine.Engine;
import dev.likes.service.ledger.Anonymizer;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.Reaction;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.PartitionLocks;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Erasing a user and purging an item. Each flushes, then unlikes what the store has, so caches and columns follow. */
@Component
public class Removals {
    private final BizTypes types;
    private final StoredLikes stored;
    private final UserTraces traces;
    private final Anonymizer anonymizer;
    private final PartitionLocks locks;
    private final Engine engine;

    private final Operations operations;

    Removals(
            BizTypes types,
            StoredLikes stored,
            UserTraces traces,
            Anonymizer anonymizer,
            PartitionLocks locks,
            Engine engine,
            Operations operations) {
        this.types = types;
        this.stored = stored;
        this.traces = traces;
        this.anonymizer = anonymizer;
        this.locks = locks;
        this.engine = engine;

        this.operations = operations;
    }

    /**
     * Returns how many likes were removed. With neither a type nor a time, it covers every type that the store has, configured
     * or not, and then removes the user's other traces.
     */
    public CompletableFuture<Long> eraseUser(Id user, @Nullable BizType only, @Nullable Instant since, boolean dryRun) {
        return operations.start("erase", only, "likes", progress -> {
            engine.flush(only == null ? types.storedPartitions() : only.allPartitions());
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
        });
    }

    /** Removes the item's likes in these reactions of its type. */
    public CompletableFuture<Long> purgeItem(BizType type, List<Reaction> reactions, long bizId, boolean dryRun) {
        return operations.start("purge", type, "likes", progress -> {
            engine.flush(List.of(type.partitionOf(bizId)));
            long removed = remove(type, dryRun, progress, step -> stored.ofItem(reactions, bizId, step));
            if (!dryRun && bizId < 0) {
                forgetText(type, bizId);
            }
            return removed;
        });
    }

    private long remove(BizType type, boolean dryRun, Operations.Progress progress, Consumer<StoredLikes.Step> walk) {
        Bulk run = engine.bulk(type);
        var found = new AtomicLong();
        walk.accept((reaction, likes) -> {
            found.addAndGet(likes.size());
            run.apply(dryRun ? List.of() : StoredLikes.removals(reaction, likes), Bulk.NO_CLICK_STANDS);
            progress.advance(likes.size());
        });
        return dryRun ? found.get() : run.finish().removed();
    }

    /** The zero is in the outbox by now. A like that is still unflushed brings the text again, and a version follows the clock. */
    private void forgetText(BizType type, long bizId) {
        locks.locked(type.partitionOf(bizId), transaction -> {
            boolean unliked = type.eachReaction().stream()
                    .flatMap(reaction -> transaction.records().counts(reaction, List.of(bizId)).values().stream())
                    .allMatch(count -> count.count() == 0);
            if (unliked) {
                type.eachReaction().forEach(reaction -> transaction.records().deleteCount(reaction, bizId));
                transaction.names().deleteName(type.id(), bizId);
            }
            return unliked;
        });
    }
}
