package dev.likes.service.admin;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.admin.status.Operations;
import dev.likes.service.engine.Engine;
import dev.likes.service.ledger.Anonymizer;
import dev.likes.service.ledger.ItemCounts;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.Reaction;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.PartitionLocks;
import dev.likes.service.store.Records;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Erasing a user and purging an item. Each flushes, then unlikes what the store has, so caches and columns follow. */
@Component
public class Removals {
    private final BizTypes types;
    private final StoredLikes stored;
    private final Records records;
    private final NameTable names;
    private final Anonymizer anonymizer;
    private final PartitionLocks locks;
    private final Engine engine;

    private final Operations operations;

    Removals(
            BizTypes types,
            StoredLikes stored,
            Records records,
            NameTable names,
            Anonymizer anonymizer,
            PartitionLocks locks,
            Engine engine,
            Operations operations) {
        this.types = types;
        this.stored = stored;
        this.records = records;
        this.names = names;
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
                            .mapToLong(type -> stored.remove(
                                    stored.ofUser(type, user.number(), from),
                                    dryRun,
                                    progress,
                                    (reaction, likes) -> {}))
                            .sum();
            if (!dryRun && only == null && since == null) {
                forgetName(user.number());
                anonymizer.forget(user);
            }
            return removed;
        });
    }

    /** Removes the item's likes in these reactions of its type. */
    public CompletableFuture<Long> purgeItem(BizType type, List<Reaction> reactions, long bizId, boolean dryRun) {
        return operations.start("purge", type, "likes", progress -> {
            engine.flush(List.of(type.partitionOf(bizId)));
            long removed = stored.remove(stored.ofItem(reactions, bizId), dryRun, progress, (reaction, likes) -> {});
            if (!dryRun && bizId < 0) {
                forgetText(type, bizId);
            }
            return removed;
        });
    }

    /**
     * For a user whose likes are gone. A like that races with this keeps its name. A flush that saw the name before it was marked
     * has committed by the end of the flush here, so its record is found. A later one saves the name again, which takes the mark off.
     */
    void forgetName(long userId) {
        if (userId > 0) {
            return;
        }
        String token = UUID.randomUUID().toString();
        names.markForDeletion(userId, token);
        engine.flush(types.storedPartitions());
        if (types.stored().stream()
                .flatMap(type -> type.eachReaction().stream())
                .allMatch(reaction -> records.likesOfUser(reaction, userId, Records.After.START, 1)
                        .isEmpty())) {
            names.deleteIfMarked(userId, token);
        }
    }

    /**
     * The zero is in the outbox by now. A like that is still unflushed brings the text again, and a version follows the clock. */
    private void forgetText(BizType type, long bizId) {
        locks.locked(type.partitionOf(bizId), transaction -> {
            boolean unliked = LongStream.of(new ItemCounts(transaction.records(), type, List.of(bizId)).of(bizId))
                    .allMatch(count -> count == 0);
            if (unliked) {
                type.eachReaction().forEach(reaction -> transaction.records().deleteCount(reaction, bizId));
                transaction.names().deleteName(type.id(), bizId);
            }
            return unliked;
        });
    }
}
