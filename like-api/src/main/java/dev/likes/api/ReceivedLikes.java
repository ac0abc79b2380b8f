package dev.likes.api;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;

/**
 * The likes on one user's items of one type.
 *
 * @param counts each reaction's sum; empty for a type without reactions
 */
public record ReceivedLikes(long count, Map<String, Long> counts) {

    public ReceivedLikes {
        counts = requireNonNullElse(counts, Map.of());
    }
}
