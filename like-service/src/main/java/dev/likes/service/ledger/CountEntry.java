package dev.likes.service.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a count event, as consumers see it. {@code counts} and {@code reaction} belong to types with reactions,
 * and the fields from {@code userId} on to per-change entries.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record CountEntry(
        String bizType,
        String bizId,
        long likedTimes,
        long version,
        @Nullable Map<String, Long> counts,
        @Nullable String userId,
        @Nullable Boolean liked,
        @Nullable Instant at,
        @Nullable String cause,
        @Nullable String reaction,
        @Nullable String owner) {
    static final List<String> OF_A_CHANGE = List.of("userId", "liked", "at", "cause", "reaction", "owner");

    /** {@code counts} are in the order of the type's reactions. */
    static CountEntry of(BizType type, String bizId, long[] counts, long version) {
        return new CountEntry(
                type.name(),
                bizId,
                counts[0],
                version,
                type.reactions().counts(place -> counts[place]),
                null,
                null,
                null,
                null,
                null,
                null);
    }

    CountEntry causedBy(BizType type, Change change, String user, @Nullable String ownerOfItem) {
        return new CountEntry(
                bizType,
                bizId,
                likedTimes,
                version,
                counts,
                user,
                change.liked(),
                Instant.ofEpochMilli(change.at()),
                change.cause().name().toLowerCase(Locale.ROOT),
                type.reactions().nameOf(change.reaction()),
                ownerOfItem);
    }
}
