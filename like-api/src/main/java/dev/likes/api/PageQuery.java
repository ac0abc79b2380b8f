package dev.likes.api;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which page of a list to read. A list includes every change that was acknowledged before the call, flushed or not.
 *
 * @param limit from 1 to 100
 */
public record PageQuery(int limit, @Nullable String cursor) {

    public static PageQuery first(int limit) {
        return new PageQuery(limit, null);
    }

    /** The page that follows the one with this {@link LikePage#next}. */
    public PageQuery after(String next) {
        return new PageQuery(limit, requireNonNull(next, "There is no page after the last"));
    }

    Map<String, Object> parameters() {
        return cursor == null ? Map.of("limit", limit) : Map.of("limit", limit, "cursor", cursor);
    }
}
