package dev.likes.service.feeds.lists;

import dev.likes.service.model.failure.Refusal;
import dev.likes.service.store.Records;
import org.jspecify.annotations.Nullable;

/** The query parameters of a list. */
public record Paging(int limit, Records.After after) {

    public static final String DEFAULT_LIMIT = "20";
    private static final int MAX_LIMIT = 100;

    public static Paging of(int limit, @Nullable String cursor) {
        return new Paging(checked(limit), Cursors.read(cursor));
    }

    public static int checked(int limit) {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw Refusal.invalid("limit must be from 1 to " + MAX_LIMIT + ", but is " + limit);
        }
        return limit;
    }
}
