package dev.likes.service.store;

import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Reads of records and counts, from the store's primary. Each is a bounded walk along an index, except {@link #tally}. */
public interface Records {
    /** Below every item's id, to start a walk with. */
    long BEFORE_ALL = Long.MIN_VALUE;

    /** A place in a list that is ordered by time and then id, newest first. */
    record After(long likedAt, long id) {
        public static final After START = new After(Long.MAX_VALUE, Long.MAX_VALUE);
    }

    /** The stored counts of those items that have one. */
    Map<Long, ItemCount> counts(BizType type, Collection<Long> items);

    /** How many records each item has, where it has any. It reads them all. */
    Map<Long, Long> tally(BizType type, Collection<Long> items);

    /** The records of those like keys that have one. */
    Map<LikeKey, Like> existing(BizType type, Collection<LikeKey> keys);

    /** At most {@code limit} of the records that lie in these pages. Their times may be left out, as 0. */
    List<Like> inPages(BizType type, Collection<Page> pages, int limit);

    /** Records by item, user hash and user, after this like key. Without a user, it starts with the item's first. */
    List<Like> scan(BizType type, LikeKey after, int limit);

    List<Like> likesOfUser(BizType type, long userId, After after, int limit);

    List<Like> likersOfItem(BizType type, long bizId, After after, int limit);

    /** The highest counts above zero; among equals, the higher id first. */
    List<ItemCount> top(BizType type, int limit);

    /** The next items that have a stored count, by id. */
    List<Long> countedItems(BizType type, long afterBizId, int limit);

    /** The next items that have records, by id. */
    List<Long> recordedItems(BizType type, long afterBizId, int limit);

    default boolean hasAny(BizType type) {
        return !scan(type, new LikeKey(BEFORE_ALL, LikeKey.NO_USER), 1).isEmpty();
    }
}
