package dev.likes.api;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An item's stored count. Entries can come twice and out of order: apply one only if its version is higher than the one
 * that you hold for the item.
 *
 * @param likedTimes the whole count, not a difference
 * @param change the like or unlike behind it, for a type with {@code events: per-change}
 */
public record LikeCount(
        String bizType,
        long bizId,
        long likedTimes,
        long version,
        @Nullable Change change) {

    /**
     * One like or unlike. Its entry's type, id and version identify it.
     *
     * @param cause {@code user}, {@code import} or {@code removal}
     * @param owner the item's owner, who is the one to notify; null if it has none
     */
    public record Change(
            long userId,
            boolean liked,
            Instant at,
            String cause,
            @Nullable Long owner) {

        /** Of an item without an owner. */
        public Change(long userId, boolean liked, Instant at, String cause) {
            this(userId, liked, at, cause, null);
        }
    }
}
