package dev.likes.service.engine;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.LikeNames;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Status;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/**
 * Takes changes and like keys, and gives futures. Routes, lists, streams and bulk work know nothing else of where likes wait
 * before they are stored. Each future fails with a {@code Refusal} by its deadline, and what depends on one must not block.
 */
public interface Engine {

    /** Whether a change changed anything, and its item afterwards. */
    record Applied(boolean changed, Status status) {}

    /** Gives or takes back a like. The result comes once the change is as safe as the type's durability asks. It may be {@link RuledOut}. */
    CompletableFuture<Applied> apply(BizType type, Change change, Deadline deadline);

    /** Replaces an item's rule with what the edit makes of it, in the order of its likes. The result comes once the store has it. */
    CompletableFuture<?> edit(
            BizType type, long bizId, LikeNames names, UnaryOperator<ItemRule> edit, Deadline deadline);

    /** The status of each of these like keys, with every change that was acknowledged before. A key may have no user. */
    CompletableFuture<List<Status>> read(BizType type, List<LikeKey> keys, Deadline deadline);

    /** The changes of these items that the store may lack, in each item's order. The store must be read after the result. */
    CompletableFuture<List<Change>> unstoredOfItems(BizType type, List<Long> items, Deadline deadline);

    /** The same for one user. */
    CompletableFuture<List<Change>> unstoredOfUser(BizType type, long userId, Deadline deadline);

    /** The same in any of these partitions, for those that have some. It costs little where there is no backlog. */
    CompletableFuture<Map<Partition, List<Change>>> unstoredOfUser(
            List<Partition> partitions, long userId, Deadline deadline);

    /** What is at hand of each item's newest likers. */
    CompletableFuture<Map<Long, KnownLikers>> knownLikers(BizType type, List<Long> items, int each, Deadline deadline);

    /** The items that have changed since the last call, for one caller; empty if that may be any of them. */
    CompletableFuture<Optional<Set<Long>>> moved(Partition partition, Deadline deadline);

    /** Items that may be among the {@code limit} most liked although the store does not say so yet, with their counts. */
    CompletableFuture<Map<Long, Long>> leaders(Reaction reaction, int limit, Deadline deadline);

    /** Stores all that these partitions acknowledged before the call. */
    CompletableFuture<?> flush(Collection<Partition> partitions, Deadline deadline);

    /** The same for a long operation, which blocks. */
    default void flush(Collection<Partition> partitions) {
        Futures.await(flush(partitions, Deadline.forOperation()));
    }

    /** Stores all that was acknowledged of one user, and leaves the other partitions alone. It blocks. */
    default void flushUser(List<Partition> partitions, long userId) {
        flush(Futures.await(unstoredOfUser(partitions, userId, Deadline.forOperation()))
                .keySet());
    }

    /** Begins one import, removal or merge. */
    Bulk bulk(BizType type);
}
