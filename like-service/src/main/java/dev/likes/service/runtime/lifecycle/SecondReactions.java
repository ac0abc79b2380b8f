package dev.likes.service.runtime.lifecycle;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Reaction;
import dev.likes.service.store.Records;
import java.util.List;
import java.util.stream.IntStream;

/** Looks for a user who holds two reactions on one item. It reads every reaction after the type's first. */
final class SecondReactions {

    private static final int ROWS_PER_STEP = 2000;

    private SecondReactions() {}

    static boolean exist(Records records, BizType type) {
        List<Reaction> reactions = type.eachReaction();
        return IntStream.range(1, reactions.size())
                .anyMatch(place -> overlaps(records, reactions.get(place), reactions.subList(0, place)));
    }

    private static boolean overlaps(Records records, Reaction reaction, List<Reaction> others) {
        for (var after = new LikeKey(Records.BEFORE_ALL, LikeKey.NO_USER); ; ) {
            List<LikeKey> keys = records.scan(reaction, after, ROWS_PER_STEP).stream()
                    .map(Like::key)
                    .toList();
            if (keys.isEmpty()) {
                return false;
            }
            for (Reaction other : others) {
                // The first is read again, as a switch between two reads would look like both.
                if (!records.existing(reaction, records.existing(other, keys).keySet())
                        .isEmpty()) {
                    return true;
                }
            }
            after = keys.get(keys.size() - 1);
        }
    }
}
