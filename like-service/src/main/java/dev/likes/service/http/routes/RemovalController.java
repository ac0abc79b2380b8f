package dev.likes.service.http.routes;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.admin.jobs.Job;
import dev.likes.service.admin.jobs.Jobs;
import dev.likes.service.http.access.Caller;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.store.BizTypes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@Tag(name = "Removing and merging")
class RemovalController {
    private final BizTypes types;
    private final IdReader ids;
    private final Jobs jobs;

    RemovalController(BizTypes types, IdReader ids, Jobs jobs) {
        this.types = types;
        this.ids = ids;
        this.jobs = jobs;
    }

    record Removed(long removed) {
        Removed(Job.Done done) {
            this(done.moved());
        }
    }

    @Schema(requiredProperties = "into")
    record MergeTarget(
            @Schema(implementation = String.class, example = "9") @Nullable
            JsonNode into) {
        @Nullable
        String text() {
            return IdReader.textOf("into", into);
        }
    }

    @DeleteMapping("/api/v1/users/{userId}/likes")
    @Operation(summary = "Erase a user's likes: all of them, or those of one type or since a time")
    CompletableFuture<Removed> erase(
            Caller caller,
            @PathVariable String userId,
            @Parameter(description = "Only this type's likes") @RequestParam(required = false) @Nullable String bizType,
            @Parameter(description = "Only the likes from this time on, such as 2025-01-12T22:08:20Z")
                    @RequestParam(required = false)
                    @Nullable
                    String since,
            @RequestParam(name = "dry-run", defaultValue = "false") boolean dryRun) {

        Id user = ids.user("userId", userId);
        if (!caller.user().equals(user)) {
            requireNoUser(caller, "An erasure cannot be sent for another user");
        }
        BizType only = bizType == null ? null : types.named(bizType);
        return jobs.start(Job.erasing(user, only, since == null ? null : timeOf(since)), only, dryRun)
                .thenApply(Removed::new);
    }

    @DeleteMapping("/api/v1/likes/{bizType}/{bizId}/users")
    @Operation(summary = "Purge an item's likes")
    CompletableFuture<Removed> purge(
            Caller caller,
            @PathVariable String bizType,
            @PathVariable String bizId,
            @Parameter(description = "Only this reaction; by default all") @RequestParam(required = false) @Nullable
                    String reaction,
            @RequestParam(name = "dry-run", defaultValue = "false") boolean dryRun) {

        requireNoUser(caller, "A purge removes every user's likes, so it cannot name a user");
        BizType type = types.named(bizType);
        Reaction only = reaction == null ? null : type.reaction(reaction);
        return jobs.start(Job.purging(type, ids.item(type, "bizId", bizId), only), type, dryRun)
                .thenApply(Removed::new);
    }

    @PostMapping("/api/v1/users/{userId}/merge")
    @Operation(summary = "Move a user's likes of every type to another user")
    CompletableFuture<Job.Done> mergeUsers(
            @PathVariable String userId,
            @RequestParam(name = "dry-run", defaultValue = "false") boolean dryRun,
            @RequestBody MergeTarget target) {

        return jobs.start(Job.mergingUsers(ids.user("userId", userId), ids.user("into", target.text())), null, dryRun);
    }

    @PostMapping("/api/v1/likes/{bizType}/{bizId}/merge")
    @Operation(summary = "Move an item's likes to another item, to which its id then leads")
    CompletableFuture<Job.Done> mergeItems(
            @PathVariable String bizType,
            @PathVariable String bizId,
            @RequestParam(name = "dry-run", defaultValue = "false") boolean dryRun,
            @RequestBody MergeTarget target) {

        BizType type = types.named(bizType);
        return jobs.start(
                Job.mergingItems(type, ids.item(type, "bizId", bizId), ids.item(type, "into", target.text())),
                type,
                dryRun);
    }

    /** This is what a proxy that decodes paths makes of a user's unlike of the item {@code admin/users}. */
    private static void requireNoUser(Caller caller, String rule) {
        if (!caller.user().equals(Id.NO_USER)) {
            throw Refusal.invalid(rule
                    + "; leave the user's header out. If this was an unlike, write - in the path and its id in bizId=");
        }
    }

    /** Without an offset it is UTC, as all of the API's times are. In a query, the plus of an offset arrives as a space. */
    private static Instant timeOf(String since) {
        try {
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parse(
                    since.contains("T") ? since.replace(' ', '+') : since + "T00:00");
            return LocalDateTime.from(time)
                    .toInstant(requireNonNullElse(time.query(TemporalQueries.offset()), ZoneOffset.UTC));
        } catch (DateTimeParseException malformed) {
            throw Refusal.invalid("since must be a time such as 2025-01-12T22:08:20Z, but is " + Refusal.quote(since));
        }
    }
}
