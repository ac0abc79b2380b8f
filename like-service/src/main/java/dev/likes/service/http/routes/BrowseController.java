package dev.likes.service.http.routes;

import dev.likes.service.feeds.lists.Lists;
import dev.likes.service.feeds.lists.Paging;
import dev.likes.service.feeds.rankings.Rankings;
import dev.likes.service.feeds.rankings.Trending;
import dev.likes.service.http.access.Caller;
import dev.likes.service.http.access.ReadAllowance;
import dev.likes.service.model.Audience;
import dev.likes.service.model.BizType;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.Ranked;
import dev.likes.service.model.Reaction;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.TypeChanged;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Lists and ranking")
class BrowseController {

    private final BizTypes types;
    private final IdReader ids;
    private final Lists lists;
    private final Rankings rankings;
    private final Trending trending;
    private final ReadAllowance allowance;

    BrowseController(
            BizTypes types, IdReader ids, Lists lists, Rankings rankings, Trending trending, ReadAllowance allowance) {
        this.types = types;
        this.ids = ids;
        this.lists = lists;
        this.rankings = rankings;
        this.trending = trending;
        this.allowance = allowance;
    }

    record Ranking(List<Ranked> items) {}

    @GetMapping("/api/v1/me/likes/{bizType}")
    @Operation(summary = "The caller's likes, newest first")
    CompletableFuture<Lists.Slice<Lists.LikedItem>> mine(
            Caller caller,
            @PathVariable String bizType,
            @RequestParam(required = false) @Nullable String reaction,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
            @RequestParam(required = false) @Nullable String cursor) {
        long userId = caller.requireUser().number();
        return listing(
                caller,
                () -> lists.ofUser(
                        caller.requireAccessTo(types.named(bizType)).reaction(reaction),
                        userId,
                        Paging.of(limit, cursor),
                        caller.audience()));
    }

    @GetMapping("/admin/v1/users/{userId}/likes/{bizType}")
    @Operation(summary = "Any user's likes, for the operator")
    CompletableFuture<Lists.Slice<Lists.LikedItem>> ofUser(
            @PathVariable String userId,
            @PathVariable String bizType,
            @RequestParam(required = false) @Nullable String reaction,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
            @RequestParam(required = false) @Nullable String cursor) {
        return TypeChanged.repeating(() -> lists.ofUser(
                types.named(bizType).reaction(reaction),
                ids.user("userId", userId).number(),
                Paging.of(limit, cursor),
                Audience.SERVICES));
    }

    @GetMapping("/api/v1/likes/{bizType}/{bizId}/users")
    @Operation(summary = "Who liked an item, newest first; for services, unless the type shows that reaction's users")
    CompletableFuture<Lists.Slice<Lists.Liker>> likers(
            Caller caller,
            @PathVariable String bizType,
            @PathVariable String bizId,
            @RequestParam(required = false) @Nullable String reaction,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
            @RequestParam(required = false) @Nullable String cursor) {
        return listing(caller, () -> {
            BizType type = caller.requireAccessTo(types.named(bizType));
            return lists.ofItem(
                    caller.requireLikersOf(type.reaction(reaction)),
                    ids.item(type, "bizId", bizId),
                    Paging.of(limit, cursor),
                    caller.audience());
        });
    }

    @GetMapping("/api/v1/rankings/{bizType}")
    @Operation(
            summary =
                    "The most liked items, of all time or within a window; for services, unless the type has public rankings")
    CompletableFuture<Ranking> ranking(
            Caller caller,
            @PathVariable String bizType,
            @RequestParam(required = false) @Nullable String reaction,
            @RequestParam(required = false) @Nullable String window,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit) {
        Reaction ranked = caller.requireRankingsOf(types.named(bizType)).reaction(reaction);
        int most = Paging.checked(limit);
        return (window == null
                        ? rankings.top(ranked, caller.audience())
                        : trending.top(ranked, window, caller.audience()))
                .thenApply(items -> new Ranking(items.stream().limit(most).toList()));
    }

    private <T> CompletableFuture<T> listing(Caller caller, Supplier<CompletableFuture<T>> list) {
        return TypeChanged.repeating(() -> allowance.within(caller, ReadAllowance.LOOKUPS_OF_A_LIST, list));
    }
}
