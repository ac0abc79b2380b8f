package dev.likes.api;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which of a user's likes to erase. With a type or a time, the rest of the user is left alone.
 *
 * @param bizType null for every type
 * @param since null for likes of any time
 */
public record Erasure(@Nullable String bizType, @Nullable Instant since) {

    public static Erasure ofEverything() {
        return new Erasure(null, null);
    }

    public static Erasure ofType(String bizType) {
        return new Erasure(requireNonNull(bizType), null);
    }

    /** Only the likes that were given at that time or later. */
    public Erasure since(Instant time) {
        return new Erasure(bizType, requireNonNull(time));
    }
}
