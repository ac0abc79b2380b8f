package dev.likes.service.ledger;

import dev.likes.service.model.Change;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a batch of changes does to the store, given which records and counts it has. Only real changes move a count. */
final class Fold {
    private final Map<LikeKey, Like> inserts = new HashMap<>();
    private final Set<LikeKey> deletes = new HashSet<>();
    private final Map<Long, ItemCount> counts = new LinkedHashMap<>();
    private final List<Announcer.Move> moves = new ArrayList<>();

    /**
     * @param existing the changes' like keys that have a record
     * @param stored the counts of the changes' items
     */
    Fold(List<Change> changes, Set<LikeKey> existing, Map<Long, ItemCount> stored) {
        for (Change change : changes) {
            long bizId = change.key().bizId();
            ItemCount count = counts.computeIfAbsent(bizId, item -> stored.getOrDefault(item, ItemCount.none(item)));
            if (apply(change, existing)) {
                long moved = Math.max(0, count.count() + (change.liked() ? 1 : -1));
                counts.put(bizId, new ItemCount(bizId, moved, count.version()));
                moves.add(new Announcer.Move(change, count.count()));
            }
        }
    }

    private boolean apply(Change change, Set<LikeKey> existing) {
        LikeKey key = change.key();
        boolean liked = inserts.containsKey(key) || (existing.contains(key) && !deletes.contains(key));
        if (liked == change.liked()) {
            return false;
        }
        if (change.liked()) {
            inserts.put(key, new Like(key.bizId(), key.userId(), change.at()));
        } else if (inserts.remove(key) == null) {
            deletes.add(key);
        }
        return true;
    }

    /** To be written before the inserts: a like that was taken back and given again is in both, and gets the new time. */
    Set<LikeKey> deletes() {
        return deletes;
    }

    Collection<Like> inserts() {
        return inserts.values();
    }

    /** The count of every item that the batch names, still with its stored version. */
    Collection<ItemCount> counts() {
        return counts.values();
    }

    List<Announcer.Move> moves() {
        return moves;
    }
}
