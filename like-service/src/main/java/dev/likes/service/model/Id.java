package dev.likes.service.model;

import org.jspecify.annotations.Nullable;

/**
 * An item's or a user's id. The cache, the flush and the records know only the number.
 *
 * @param number positive for an id that is that number, and negative for the hash of any other text
 * @param name that text, or null if the id is the number itself
 */
public record Id(long number, @Nullable String name) {
    public static final Id NO_USER = of(LikeKey.NO_USER);

    public static Id of(long number) {
        return new Id(number, null);
    }

    /** About what a name takes of the heap. */
    public static int bytesOf(@Nullable String name) {
        return name == null ? 0 : 48 + 2 * name.length();
    }

    /** As it is written in replies. */
    public String text() {
        return name != null ? name : Long.toString(number);
    }
}
