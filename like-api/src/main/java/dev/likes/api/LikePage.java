package dev.likes.api;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A page of a list, newest first.
 *
 * @param next the cursor of the following page, or null on the last
 */
public record LikePage(List<Like> items, @Nullable String next) {

    /** A stored like. */
    public record Like(long bizId, long userId, Instant likedAt) {}
}
