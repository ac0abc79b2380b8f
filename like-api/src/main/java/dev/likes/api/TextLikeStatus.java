package dev.likes.api;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;

/**
 * A {@link LikeStatus} whose id is text. {@code liked} and {@code count} always speak of the type's first reaction.
 *
 * @param counts each reaction's count, in the type's order; empty for a type without reactions
 * @param mine the reactions that the user holds
 * @param likers the newest likers, the newest first; empty unless they were asked for
 */
public record TextLikeStatus(
        String bizId, boolean liked, long count, Map<String, Long> counts, List<String> mine, List<String> likers) {

    public TextLikeStatus {
        counts = requireNonNullElse(counts, Map.of());
        mine = requireNonNullElse(mine, List.of());
        likers = requireNonNullElse(likers, List.of());
    }
}
