package dev.likes.service.model;

import java.util.OptionalLong;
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

    /** The number that a text is, if it is one from 1 to 9223372036854775807 in ASCII digits. */
    public static OptionalLong numberIn(String text) {
        long id = 0;
        for (int i = 0; i < text.length(); i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9 || id > (Long.MAX_VALUE - digit) / 10) {
                return OptionalLong.empty();
            }
            id = id * 10 + digit;
        }
        return id == 0 ? OptionalLong.empty() : OptionalLong.of(id);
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
