package dev.likes.service.ledger;

import dev.likes.service.model.Change;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What one reaction's changes do to the store, given which records it has. */
final class Fold {

    private final Set<LikeKey> existing;
    private final Map<LikeKey, Like> inserts = new HashMap<>();
    private final Set<LikeKey> deletes = new HashSet<>();

    /** @param existing the changes' like keys that have a record */
    Fold(Set<LikeKey> existing) {
        this.existing = existing;
    }

    /** Returns whether it is a real change. Only those move a count. */
    boolean apply(Change change) {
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
}
