package dev.likes.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.amqp.AmqpRejectAndDontRequeueException;

/** Reads the body of a count event. */
final class CountMessages {

    private CountMessages() {}

    /** An entry, and its JSON with any fields that this version does not know. */
    record Entry(TextLikeCount count, JsonNode json) {}

    private record Fields(
            String bizType,
            String bizId,
            long likedTimes,
            long version,
            @Nullable Map<String, Long> counts,
            @Nullable String userId,
            @Nullable Boolean liked,
            @Nullable String at,
            @Nullable String cause,
            @Nullable String reaction,
            @Nullable String owner) {

        TextLikeCount toCount() {
            if (requireNonNull(bizId, "bizId").isEmpty() || likedTimes < 0 || version < 1) {
                throw new IllegalArgumentException("An entry's bizId, likedTimes or version is out of range");
            }
            if (counts != null && counts.values().stream().anyMatch(count -> count < 0)) {
                throw new IllegalArgumentException("An entry has a negative count");
            }
            TextLikeCount.Change change = userId == null
                    ? null
                    : new TextLikeCount.Change(
                            userId,
                            requireNonNull(liked, "liked"),
                            Instant.parse(requireNonNull(at, "at")),
                            requireNonNull(cause, "cause"),
                            reaction,
                            owner);
            return new TextLikeCount(
                    requireNonNull(bizType, "bizType"),
                    bizId,
                    likedTimes,
                    version,
                    requireNonNullElse(counts, Map.of()),
                    change);
        }
    }

    /** The entries; or, for a body that no retry could mend, the exception that parks it. */
    static List<Entry> read(byte[] body) {
        try {
            List<Entry> entries = new ArrayList<>();
            for (JsonNode json : Json.MAPPER.readValue(body, JsonNode[].class)) {
                entries.add(
                        new Entry(Json.MAPPER.treeToValue(json, Fields.class).toCount(), json));
            }
            return entries;
        } catch (IOException | RuntimeException malformed) {
            throw new AmqpRejectAndDontRequeueException("The message is not an array of like counts", malformed);
        }
    }
}
