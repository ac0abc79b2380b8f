package dev.likes.api;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@link LikeCount} with text ids and with reactions. It can hold any id: a number comes as its digits.
 *
 * @param likedTimes the count of the type's first reaction
 * @param counts each reaction's count, in the type's order and all under the one version; empty for a type without reactions
 */
public record TextLikeCount(
        String bizType,
        String bizId,
        long likedTimes,
        long version,
        Map<String, Long> counts,
        @Nullable Change change) {

    /**
     * A {@link LikeCount.Change} whose id is text.
     *
     * @param liked whether the reaction was given, or taken back
     * @param reaction null for a type without reactions
     * @param owner the item's owner, who is the one to notify; null if it has none
     */
    public record Change(
            String userId,
            boolean liked,
            Instant at,
            String cause,
            @Nullable String reaction,
            @Nullable String owner) {

        /** Of an item without an owner. */
        public Change(String userId, boolean liked, Instant at, String cause, @Nullable String reaction) {
            this(userId, liked, at, cause, reaction, null);
        }
    }
}
