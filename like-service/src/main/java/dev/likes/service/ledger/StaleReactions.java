package dev.likes.service.ledger;

import static java.util.stream.Collectors.toSet;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.LikeNames;
import dev.likes.service.store.Records;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps reactions exclusive through a recovery. A store that was restored may have missed a user's earlier switch, and
 * so hold a reaction that the journal's later changes never take back.
 */
final class StaleReactions {
    private StaleReactions() {}

    /** The changes, with a removal put before each reaction that would otherwise be a user's second. */
    static List<Change> takenBackIn(Records records, BizType type, List<Change> changes) {
        if (!type.reactions().exclusive()) {
            return changes;
        }
        Set<LikeKey> keys = changes.stream().map(Change::key).collect(toSet());
        Map<LikeKey, Integer> held = new HashMap<>();
        type.eachReaction()
                .forEach(reaction ->
                        records.existing(reaction, keys).keySet().forEach(key -> held.put(key, reaction.id())));
        List<Change> all = new ArrayList<>();
        for (Change change : changes) {
            if (!change.liked()) {
                held.remove(change.key(), change.reaction());
            } else {
                Integer old = held.put(change.key(), change.reaction());
                if (old != null && old != change.reaction()) {
                    all.add(new Change(change.key(), false, change.at(), change.cause(), old, LikeNames.NONE, true));
                }
            }
            all.add(change);
        }
        return all;
    }
}
