package dev.likes.api;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which page of a list to read. A list includes every change that was acknowledged before the call, flushed or not.
 *
 * @param limit from 1 to 100
 * @param consistent matters only to like-service 1.0.0, whose lists are as of the last flush without it
 */
public record PageQuery(int limit, @Nullable String cursor, boolean consistent) {

    public static PageQuery first(int limit) {
        return new PageQuery(limit, null, false);
    }

    /** The page that follows the one with this {@link LikePage#next}. */
    public PageQuery after(String next) {
        return new PageQuery(limit, requireNonNull(next, "There is no page after the last"), false);
    }

    /** The same page with {@code consistent} set. Lists are up to date without it, unless the service is 1.0.0. */
    public PageQuery upToDate() {
        return new PageQuery(limit, cursor, true);
    }

    Map<String, Object> parameters() {
        return cursor == null
                ? Map.of("limit", limit, "consistent", consistent)
                : Map.of("limit", limit, "consistent", consistent, "cursor", cursor);
    }
}
