package dev.likes.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@link LikeStatus} whose id is text. {@code liked} and {@code count} always speak of the type's first reaction.
 *
 * @param counts each reaction's count, in the type's order; empty for a type without reactions
 * @param mine the reactions that the user holds
 * @param likers the newest likers, the newest first; empty unless they were asked for
 * @param locked whether the item takes no like and no unlike
 */
public record TextLikeStatus(
        String bizId,
        boolean liked,
        long count,
        Map<String, Long> counts,
        List<String> mine,
        List<String> likers,
        boolean locked) {

    public TextLikeStatus {
        counts = requireNonNullElse(counts, Map.of());
        mine = requireNonNullElse(mine, List.of());
        likers = requireNonNullElse(likers, List.of());
    }

    /** Of an item that is not locked. */
    public TextLikeStatus(
            String bizId, boolean liked, long count, Map<String, Long> counts, List<String> mine, List<String> likers) {
        this(bizId, liked, count, counts, mine, likers, false);
    }

    /** A reply has {@code locked} only where it is true. */
    @JsonCreator
    static TextLikeStatus read(
            @JsonProperty("bizId") String bizId,
            @JsonProperty("liked") boolean liked,
            @JsonProperty("count") long count,
            @JsonProperty("counts") Map<String, Long> counts,
            @JsonProperty("mine") List<String> mine,
            @JsonProperty("likers") List<String> likers,
            @JsonProperty("locked") @Nullable Boolean locked) {
        return new TextLikeStatus(bizId, liked, count, counts, mine, likers, Boolean.TRUE.equals(locked));
    }
}
