package dev.likes.service.store;

import static java.util.stream.Collectors.toMap;

import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import dev.likes.service.model.Reaction;
import dev.likes.service.runtime.threads.Chunks;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads of records and counts, from the store's primary. Each is a bounded walk along an index, except {@link #tally}. */
public interface Records {

    /** Within a {@link Ledger.Transaction}. */
    interface Writer extends Records {

        /** Adds records, or throws Spring's {@code DuplicateKeyException} if one of them exists. */
        void insert(Reaction reaction, Collection<Like> likes);

        void delete(Reaction reaction, Collection<LikeKey> keys);

        void saveCounts(Reaction reaction, Collection<ItemCount> counts);

        void deleteCount(Reaction reaction, long item);
    }

    /** Below every item's id, to start a walk with. */
    long BEFORE_ALL = Long.MIN_VALUE;

    /** A place in a list that is ordered by time and then id, newest first. */
    record After(long likedAt, long id) {
        public static final After START = new After(Long.MAX_VALUE, Long.MAX_VALUE);
    }

    /** An item's count in one reaction, and all its users if they were read with it. */
    record Head(long count, @Nullable List<Long> users) {
        /** Of an item that has no stored count. */
        public static final Head NONE = new Head(0, List.of());
    }

    /** The stored counts of those items that have one. */
    Map<Long, ItemCount> counts(Reaction reaction, Collection<Long> items);

    /** How many records each item has, where it has any. It reads them all. */
    Map<Long, Long> tally(Reaction reaction, Collection<Long> items);

    /** The records of those like keys that have one. */
    Map<LikeKey, Like> existing(Reaction reaction, Collection<LikeKey> keys);

    /**
     * What a load reads first.
     *
     * @param byReaction the heads of those items that have a count
     * @param ruled the items that may have a rule
     */
    record Heads(List<Map<Long, Head>> byReaction, Set<Long> ruled) {}

    /** Where an item's value is true and it has no more than {@link Page#TYPICAL_USERS} users, a store that can join brings them along. */
    default Heads heads(BizType type, Map<Long, Boolean> withUsers) {
        return new Heads(
                type.eachReaction().stream()
                        .map(reaction -> counts(reaction, withUsers.keySet()).values().stream()
                                .collect(toMap(ItemCount::bizId, count -> new Head(count.count(), null))))
                        .toList(),
                withUsers.keySet());
    }

    /** Those of these reactions, by {@link Reaction#recordsId}, in which the user has a record. One query covers all. */
    List<Integer> reactionsOfUser(List<Integer> recordsIds, long userId);

    /** The next items, by id, whose stored count is zero. */
    List<Long> unlikedItems(Reaction reaction, long afterBizId, int limit);

    /** At most {@code limit} of the records that lie in these pages. Their times may be left out, as 0. */
    List<Like> inPages(Reaction reaction, Collection<Page> pages, int limit);

    /** Records by item, user hash and user, after this like key. Without a user, it starts with the item's first. */
    List<Like> scan(Reaction reaction, LikeKey after, int limit);

    List<Like> likesOfUser(Reaction reaction, long userId, After after, int limit);

    List<Like> likersOfItem(Reaction reaction, long bizId, After after, int limit);

    /** The highest counts above zero; among equals, the higher id first. */
    List<ItemCount> top(Reaction reaction, int limit);

    /** The next items that have a stored count, by id. */
    List<Long> countedItems(Reaction reaction, long afterBizId, int limit);

    /** The next items that have records, by id. */
    List<Long> recordedItems(Reaction reaction, long afterBizId, int limit);

    /** All of a reaction's records, so many at a time. */
    default Iterable<List<Like>> all(Reaction reaction, int rows) {
        return Chunks.walk(new LikeKey(BEFORE_ALL, LikeKey.NO_USER), Like::key, after -> scan(reaction, after, rows));
    }

    /** The reactions of these types in which the user has a record. */
    default List<Reaction> reactionsOf(List<BizType> types, long userId) {
        List<Reaction> all =
                types.stream().flatMap(type -> type.eachReaction().stream()).toList();
        List<Integer> held =
                reactionsOfUser(all.stream().map(Reaction::recordsId).toList(), userId);
        return all.stream()
                .filter(reaction -> held.contains(reaction.recordsId()))
                .toList();
    }

    default boolean hasAny(Reaction reaction) {
        return all(reaction, 1).iterator().hasNext();
    }
}
