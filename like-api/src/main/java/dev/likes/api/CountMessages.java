package dev.likes.api;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.amqp.AmqpRejectAndDontRequeueException;

/** Reads the body of a count event. */
final class CountMessages {

    private CountMessages() {}

    private record Entry(
            String bizType,
            long bizId,
            long likedTimes,
            long version,
            @Nullable Long userId,
            @Nullable Boolean liked,
            @Nullable String at,
            @Nullable String cause) {

        LikeCount toCount() {
            if (bizId < 1 || likedTimes < 0 || version < 1) {
                throw new IllegalArgumentException("An entry's bizId, likedTimes or version is out of range");
            }
            LikeCount.Change change = userId == null
                    ? null
                    : new LikeCount.Change(
                            userId,
                            requireNonNull(liked, "liked"),
                            Instant.parse(requireNonNull(at, "at")),
                            requireNonNull(cause, "cause"));
            return new LikeCount(requireNonNull(bizType, "bizType"), bizId, likedTimes, version, change);
        }
    }

    /** The entries; or, for a body that no retry could mend, the exception that parks it. */
    static List<LikeCount> read(byte[] body) {
        try {
            return Stream.of(Json.MAPPER.readValue(body, Entry[].class))
                    .map(Entry::toCount)
                    .toList();
        } catch (IOException | RuntimeException malformed) {
            throw new AmqpRejectAndDontRequeueException("The message is not an array of like counts", malformed);
        }
    }
}
