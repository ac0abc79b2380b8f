package dev.likes.service.browse;

import dev.likes.service.access.Caller;
import dev.likes.service.ids.IdReader;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Ranked;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.TypeChanged;
import dev.likes.service.trending.Trending;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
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

    BrowseController(BizTypes types, IdReader ids, Lists lists, Rankings rankings, Trending trending) {
        this.trending = trending;
        this.ids = ids;
        this.types = types;
        this.lists = lists;
        this.rankings = rankings;
    }

    record Ranking(List<Ranked> items) {}

    @GetMapping("/api/v1/me/likes/{bizType}")
    @Operation(summary = "The caller's likes, newest first")
    Lists.Slice<Lists.LikedItem> mine(
            Caller caller,
            @PathVariable String bizType,
            @RequestParam(required = false) @Nullable String reaction,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
            @RequestParam(required = false) @Nullable String cursor,
            @RequestParam(defaultValue = "false") boolean consistent) {
        long userId = caller.requireUser().number();
        return TypeChanged.repeating(() -> lists.ofUser(
                caller.requireAccessTo(types.named(bizType)).forReaction(reaction),
                userId,
                Paging.of(limit, cursor, consistent)));
    }

    @GetMapping("/admin/v1/users/{userId}/likes/{bizType}")
    @Operation(summary = "Any user's likes, for the operator")
    Lists.Slice<Lists.LikedItem> ofUser(
            @PathVariable String userId,
            @PathVariable String bizType,
            @RequestParam(required = false) @Nullable String reaction,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
            @RequestParam(required = false) @Nullable String cursor,
            @RequestParam(defaultValue = "false") boolean consistent) {
        return TypeChanged.repeating(() -> lists.ofUser(
                types.named(bizType).forReaction(reaction),
                ids.user("userId", userId).number(),
                Paging.of(limit, cursor, consistent)));
    }

    @GetMapping("/api/v1/likes/{bizType}/{bizId}/users")
    @Operation(summary = "Who liked an item, newest first; for services, unless the type shows that reaction's users")
    Lists.Slice<Lists.Liker> likers(
            Caller caller,
            @PathVariable String bizType,
            @PathVariable String bizId,
            @RequestParam(required = false) @Nullable String reaction,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
            @RequestParam(required = false) @Nullable String cursor,
            @RequestParam(defaultValue = "false") boolean consistent) {
        return TypeChanged.repeating(() -> {
            BizType type = caller.requireAccessTo(types.named(bizType));
            return lists.ofItem(
                    caller.requireLikersOf(type.forReaction(reaction)),
                    ids.item(type, "bizId", bizId).number(),
                    Paging.of(limit, cursor, consistent));
        });
    }

    @GetMapping("/api/v1/rankings/{bizType}")
    @Operation(
            summary =
                    "The most liked items, of all time or within a window; for services, unless the type has public rankings")
    Ranking ranking(
            Caller caller,
            @PathVariable String bizType,
            @RequestParam(required = false) @Nullable String reaction,
            @RequestParam(required = false) @Nullable String window,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit) {
        BizType type = caller.requireRankingsOf(types.named(bizType)).forReaction(reaction);
        int most = Paging.checked(limit);
        return new Ranking(
                window == null
                        ? rankings.top(type, most)
                        : trending.top(type, window).stream().limit(most).toList());
    }
}
