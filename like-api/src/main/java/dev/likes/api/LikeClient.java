package dev.likes.api;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Calls like-service as a business service. It is thread-safe, and takes any number of ids. Every failure is a
 * {@link LikeServiceException}: there is no fallback, as an answer of "liked nothing" would hide an outage.
 */
public class LikeClient {

    private final Calls calls;
    private final LikeRoutes routes;
    private final TextLikeClient text;
    private final Rules rules;

    /** For an http or https URL. An {@code lb://} one needs the bean, which knows the application's Spring Cloud. */
    public LikeClient(LikeClientSettings settings, LikeClientCustomizer... customizers) {
        this(new Calls(settings, DirectConnector::new, List.of(customizers)));
    }

    LikeClient(Calls calls) {
        this.calls = calls;
        this.routes = calls.routes(LikeRoutes.class);
        this.text = new TextLikeClient(calls);
        this.rules = new Rules(calls);
    }

    /** Items' owners and states, blocked users, and what a user has received and given. */
    public Rules rules() {
        return rules;
    }

    /** The same methods for ids that are text or UUIDs, and those for reactions. */
    public TextLikeClient text() {
        return text;
    }

    /** Which of these items the user likes, in their order. */
    public Set<Long> liked(String bizType, long userId, Collection<Long> bizIds) {
        return statuses(bizType, userId, bizIds).values().stream()
                .filter(LikeStatus::liked)
                .map(LikeStatus::bizId)
                .collect(toCollection(LinkedHashSet::new));
    }

    /** Each item's live count, and whether the user likes it, in the items' order. */
    public Map<Long, LikeStatus> statuses(String bizType, long userId, Collection<Long> bizIds) {
        return query(bizType, calls.as(userId), bizIds, status -> status);
    }

    /** Each item's live count, in the items' order. */
    public Map<Long, Long> counts(String bizType, Collection<Long> bizIds) {
        return query(bizType, Map.of(), bizIds, LikeStatus::count);
    }

    /** Up to {@code each} (1 to 10) of each item's likers, the newest first, in the items' order. */
    public Map<Long, List<Long>> newestLikers(String bizType, Collection<Long> bizIds, int each) {
        Map<Long, List<Long>> likers = new LinkedHashMap<>();
        calls.query(bizIds, each, query -> routes.newestLikers(bizType, query).items())
                .forEach(item -> likers.put(item.bizId(), item.likers()));
        return likers;
    }

    public LikeResult like(String bizType, long bizId, long userId) {
        return calls.send(() -> routes.like(bizType, bizId, calls.as(userId)));
    }

    public LikeResult unlike(String bizType, long bizId, long userId) {
        return calls.send(() -> routes.unlike(bizType, bizId, calls.as(userId)));
    }

    /** What the user has liked. */
    public LikePage likesOf(String bizType, long userId, PageQuery page) {
        return pageOf(
                calls.send(() -> routes.likesOf(bizType, calls.as(userId), page.parameters())),
                row -> new LikePage.Like(requireNonNull(row.bizId()), userId, Instant.parse(row.likedAt())));
    }

    /** Who has liked the item. */
    public LikePage likersOf(String bizType, long bizId, PageQuery page) {
        return pageOf(
                calls.send(() -> routes.likersOf(bizType, bizId, page.parameters())),
                row -> new LikePage.Like(bizId, requireNonNull(row.userId()), Instant.parse(row.likedAt())));
    }

    /** Up to 100 of the most liked items, the most liked first. */
    public List<RankedItem> ranking(String bizType, int limit) {
        return calls.send(() -> routes.ranking(bizType, limit)).items();
    }

    /**
     * Up to 100 of the items with the most likes that were made within the window and still stand, the most liked first.
     *
     * @param window one of the type's {@code ranking-windows}
     */
    public List<RankedItem> trending(String bizType, Duration window, int limit) {
        return calls.send(() -> routes.trending(bizType, Calls.trend(window, limit)))
                .items();
    }

    /** Removes the user's likes of every type, and returns how many. After a failure, call it again. */
    public long eraseUser(long userId) {
        return calls.send(() -> routes.eraseUser(userId, calls.longTimeouts())).removed();
    }

    /** Removes the item's likes, and returns how many. After a failure, call it again. */
    public long purgeItem(String bizType, long bizId) {
        return calls.send(() -> routes.purgeItem(bizType, bizId, calls.longTimeouts()))
                .removed();
    }

    /** Moves a user's likes of every type to another user. After a failure, call it again. */
    public MergeResult mergeUser(long userId, long into) {
        return text.mergeUser(Long.toString(userId), Long.toString(into));
    }

    /** Moves an item's likes to another item. After a failure, call it again. */
    public MergeResult mergeItem(String bizType, long bizId, long into) {
        return text.mergeItem(bizType, Long.toString(bizId), Long.toString(into));
    }

    private static LikePage pageOf(LikeRoutes.Rows rows, Function<LikeRoutes.Row, LikePage.Like> like) {
        return new LikePage(rows.items().stream().map(like).toList(), rows.next());
    }

    private <T> Map<Long, T> query(
            String bizType, Map<String, Object> user, Collection<Long> bizIds, Function<LikeStatus, T> value) {
        Map<Long, T> values = new LinkedHashMap<>();
        calls.query(bizIds, null, query -> routes.query(bizType, user, query).items())
                .forEach(status -> values.put(status.bizId(), value.apply(status)));
        return values;
    }
}
