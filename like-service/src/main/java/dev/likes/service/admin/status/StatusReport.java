package dev.likes.service.admin.status;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The reply of {@code GET /admin/v1/status}. A figure is null while the server that holds it does not answer. */
public record StatusReport(
        List<TypeStatus> types,
        OutboxStatus outbox,
        List<Operations.View> operations,
        List<Problem> problems,
        @Nullable Double clockSkewSeconds,
        List<DestinationStatus> destinations,
        int streams,
        String store,
        boolean redis) {
    /**
     * Something that is wrong now, in plain words.
     *
     * @param server {@code redis}, {@code store}, {@code broker}, {@code webhook}, or {@code service} for this instance's own settings
     */
    @Schema(name = "StatusProblem")
    record Problem(String server, String detail) {}

    /**
     * One type.
     *
     * @param durability the one in force
     * @param recentChanges likes and unlikes on all instances in each of the last periods of five seconds, oldest first
     */
    record TypeStatus(
            String bizType,
            String durability,
            String events,
            int partitions,
            @Nullable Long unflushed,
            @Nullable Double oldestUnflushedSeconds,
            @Nullable Instant lastFlush,
            @Nullable String lastError,
            @Nullable Long residentItems,
            @Nullable Long recoveries,
            List<Long> recentChanges,
            String ids,
            List<String> reactions,
            boolean exclusive,
            List<String> retiredReactions,
            List<String> rankingWindows) {}

    record DestinationStatus(
            String name,
            @Nullable Long depth,
            @Nullable Double oldestSeconds,
            @Nullable String lastError) {}

    /** The broker's part of the outbox. */
    record OutboxStatus(
            @Nullable Long depth,
            @Nullable Double oldestSeconds,
            long unroutable,
            @Nullable String lastError) {}
}
