package dev.likes.api;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A page of one user's likes of every type, newest first.
 *
 * @param next the cursor of the following page, or null on the last
 */
public record UserLikes(List<Like> items, @Nullable String next) {

    /** One like. Its {@code reaction} is null for a type without reactions. */
    public record Like(
            String bizType, String bizId, @Nullable String reaction, Instant likedAt) {}
}
