package dev.likes.service.admin;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Reaction;
import dev.likes.service.store.Records;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.springframework.stereotype.Component;

/** Walks the stored likes of one user or one item, some at a time, in each of a type's reactions. */
@Component
class StoredLikes {
    private static final int ROWS_PER_STEP = 2000;

    private final Records records;

    StoredLikes(Records records) {
        this.records = records;
    }

    /** Takes some likes of one reaction. */
    interface Step {
        void take(int reaction, List<Like> likes);
    }

    /** Those that were given at that time or later. */
    void ofUser(BizType type, long userId, Instant since, Step step) {
        walk(
                type.eachReaction(),
                step,
                (reaction, last) -> records
                        .likesOfUser(
                                reaction,
                                userId,
                                last.map(like -> new Records.After(like.likedAt(), like.bizId()))
                                        .orElse(Records.After.START),
                                ROWS_PER_STEP)
                        .stream()
                        .filter(like -> !Instant.ofEpochMilli(like.likedAt()).isBefore(since))
                        .toList());
    }

    /** Goes in the order of the user hash, so that each step needs only a few pages. */
    void ofItem(List<Reaction> reactions, long bizId, Step step) {
        walk(
                reactions,
                step,
                (reaction, last) ->
                        records
                                .scan(
                                        reaction,
                                        last.map(Like::key).orElse(new LikeKey(bizId, LikeKey.NO_USER)),
                                        ROWS_PER_STEP)
                                .stream()
                                .filter(like -> like.bizId() == bizId)
                                .toList());
    }

    static List<Change> removals(int reaction, List<Like> likes) {
        return likes.stream()
                .map(like -> new Change(like.key(), false, Change.NOW, Change.Cause.REMOVAL).ofReaction(reaction))
                .toList();
    }

    private static void walk(
            List<Reaction> reactions, Step step, BiFunction<Reaction, Optional<Like>, List<Like>> rowsAfter) {
        for (Reaction reaction : reactions) {
            for (var likes = rowsAfter.apply(reaction, Optional.empty());
                    !likes.isEmpty();
                    likes = rowsAfter.apply(reaction, Optional.of(likes.get(likes.size() - 1)))) {
                step.take(reaction.id(), likes);
            }
        }
    }
}
