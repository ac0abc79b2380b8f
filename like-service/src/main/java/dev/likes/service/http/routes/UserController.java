package dev.likes.service.http.routes;

import dev.likes.service.admin.rules.Blocks;
import dev.likes.service.admin.rules.ReceivedLikes;
import dev.likes.service.feeds.lists.AllLikes;
import dev.likes.service.feeds.lists.Lists;
import dev.likes.service.feeds.lists.Paging;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdReader;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/users/{userId}")
@Tag(name = "Items and users")
class UserController {

    private final IdReader ids;
    private final Blocks blocks;
    private final ReceivedLikes received;
    private final AllLikes likes;

    UserController(IdReader ids, Blocks blocks, ReceivedLikes received, AllLikes likes) {
        this.ids = ids;
        this.blocks = blocks;
        this.received = received;
        this.likes = likes;
    }

    record Blocked(boolean blocked) {}

    @GetMapping("/block")
    @Operation(summary = "Whether a user is blocked")
    CompletableFuture<Blocked> isBlocked(@PathVariable String userId) {
        return blocks.isBlocked(user(userId)).thenApply(Blocked::new);
    }

    @PutMapping("/block")
    @Operation(summary = "Block a user from liking; their likes stand, and they can take one back")
    CompletableFuture<Blocked> block(@PathVariable String userId) {
        return blocks.set(List.of(user(userId)), true).thenApply(Blocked::new);
    }

    @DeleteMapping("/block")
    @Operation(summary = "Let a user like again")
    CompletableFuture<Blocked> unblock(@PathVariable String userId) {
        return blocks.set(List.of(user(userId)), false).thenApply(Blocked::new);
    }

    @GetMapping("/received")
    @Operation(summary = "The likes on the items that a user owns, as of the last flush, without the hidden items")
    CompletableFuture<ReceivedLikes.Received> received(@PathVariable String userId) {
        return received.of(user(userId).number());
    }

    @GetMapping("/likes")
    @Operation(summary = "All of a user's likes, of every type and reaction, newest first")
    CompletableFuture<Lists.Slice<AllLikes.AnyLike>> allLikes(
            @PathVariable String userId,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
            @RequestParam(required = false) @Nullable String cursor) {
        return likes.of(user(userId).number(), limit, cursor);
    }

    private Id user(String userId) {
        return ids.user("userId", userId);
    }
}
