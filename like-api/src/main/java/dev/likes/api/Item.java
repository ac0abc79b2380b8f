package dev.likes.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * What like-service has been told of an item.
 *
 * @param into the id of the item that this one has been merged into, or null
 */
public record Item(
        String bizId,
        @Nullable String owner,
        State state,
        @Nullable String into) {

    /** An item becomes {@code MERGED} only by a merge. */
    public enum State {
        @JsonProperty("open")
        OPEN,
        @JsonProperty("locked")
        LOCKED,
        @JsonProperty("hidden")
        HIDDEN,
        @JsonProperty("merged")
        MERGED
    }
}
