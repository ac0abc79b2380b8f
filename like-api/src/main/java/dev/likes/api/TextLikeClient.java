package dev.likes.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * {@link LikeClient}'s methods, for ids of any kind: text, UUIDs, or numbers as their digits. It also has reactions. {@link LikeClient#text}
 * gives one. Ids come back as the service writes them, so a UUID is in lower case.
 */
public class TextLikeClient {

    private static final int USERS_PER_REQUEST = 200;
    private static final int PAIRS_PER_REQUEST = 2000;

    private final Calls calls;
    private final TextRoutes routes;
    private final Removals removals;

    TextLikeClient(Calls calls) {
        this.calls = calls;
        this.routes = calls.routes(TextRoutes.class);
        this.removals = new Removals(calls, routes, false);
    }

    /** Which of these items the user likes, in their order. */
    public Set<String> liked(String bizType, String userId, Collection<String> bizIds) {
        return statuses(bizType, userId, bizIds).values().stream()
                .filter(TextLikeStatus::liked)
                .map(TextLikeStatus::bizId)
                .collect(toCollection(LinkedHashSet::new));
    }

    /** Each item's live count, and whether the user likes it, in the items' order. */
    public Map<String, TextLikeStatus> statuses(String bizType, String userId, Collection<String> bizIds) {
        return query(bizType, as(userId), bizIds, null, status -> status);
    }

    /** The same with up to {@code likers} (1 to 10) of each item's newest likers: all that a feed shows, in one call. */
    public Map<String, TextLikeStatus> statuses(String bizType, String userId, Collection<String> bizIds, int likers) {
        return query(bizType, as(userId), bizIds, likers, status -> status);
    }

    /** Each item's live count, in the items' order. */
    public Map<String, Long> counts(String bizType, Collection<String> bizIds) {
        return query(bizType, Map.of(), bizIds, null, TextLikeStatus::count);
    }

    /** Up to {@code each} (1 to 10) of each item's likers, the newest first, in the items' order. */
    public Map<String, List<String>> newestLikers(String bizType, Collection<String> bizIds, int each) {
        return query(bizType, Map.of(), bizIds, each, TextLikeStatus::likers);
    }

    /** The same for those who have given this reaction. */
    public Map<String, List<String>> newestLikers(
            String bizType, String reaction, Collection<String> bizIds, int each) {
        Map<String, List<String>> users = new LinkedHashMap<>();
        calls.query(
                        List.copyOf(bizIds),
                        each,
                        query -> routes.users(
                                        bizType, new TextRoutes.UsersQuery(query.bizIds(), each, null, named(reaction)))
                                .items())
                .forEach(item -> users.put(item.bizId(), requireNonNull(item.likers())));
        return users;
    }

    /** Those of these users, such as someone's friends, who like each item. It takes any number of both. */
    public Map<String, List<String>> among(String bizType, Collection<String> bizIds, Collection<String> userIds) {
        return among(bizType, bizIds, userIds.stream().distinct().toList(), null);
    }

    /** The same for those who have given this reaction. */
    public Map<String, List<String>> among(
            String bizType, String reaction, Collection<String> bizIds, Collection<String> userIds) {
        return among(bizType, bizIds, userIds.stream().distinct().toList(), named(reaction));
    }

    public TextLikeResult like(String bizType, String bizId, String userId) {
        return set(bizType, userId, new TextRoutes.Change(bizId, true, null));
    }

    public TextLikeResult unlike(String bizType, String bizId, String userId) {
        return set(bizType, userId, new TextRoutes.Change(bizId, false, null));
    }

    /** Gives one of the type's reactions. On an exclusive type, it replaces the user's other one. */
    public TextLikeResult react(String bizType, String bizId, String userId, String reaction) {
        return set(bizType, userId, new TextRoutes.Change(bizId, true, named(reaction)));
    }

    /** Takes a reaction back; with {@code "*"}, whichever the user holds. */
    public TextLikeResult unreact(String bizType, String bizId, String userId, String reaction) {
        return set(bizType, userId, new TextRoutes.Change(bizId, false, named(reaction)));
    }

    /** What the user has liked. */
    public TextLikePage likesOf(String bizType, String userId, PageQuery page) {
        return itemsOf(bizType, userId, page.parameters());
    }

    /** What the user has given this reaction. */
    public TextLikePage likesOf(String bizType, String userId, String reaction, PageQuery page) {
        return itemsOf(bizType, userId, with(reaction, page.parameters()));
    }

    /** Who has liked the item. */
    public TextLikePage likersOf(String bizType, String bizId, PageQuery page) {
        return usersOf(bizType, bizId, page.parameters());
    }

    /** Who has given the item this reaction. */
    public TextLikePage likersOf(String bizType, String bizId, String reaction, PageQuery page) {
        return usersOf(bizType, bizId, with(reaction, page.parameters()));
    }

    /** Up to 100 of the most liked items, the most liked first. */
    public List<TextRankedItem> ranking(String bizType, int limit) {
        return calls.send(() -> routes.ranking(bizType, Map.of("limit", limit))).items();
    }

    /** The same by the count of this reaction. */
    public List<TextRankedItem> ranking(String bizType, String reaction, int limit) {
        return calls.send(() -> routes.ranking(bizType, with(reaction, Map.of("limit", limit))))
                .items();
    }

    /**
     * Up to 100 of the items with the most likes that were made within the window and still stand, the most liked first.
     *
     * @param window one of the type's {@code ranking-windows}
     */
    public List<TextRankedItem> trending(String bizType, Duration window, int limit) {
        return calls.send(() -> routes.ranking(bizType, Calls.trend(window, limit)))
                .items();
    }

    /** The same by the count of this reaction. */
    public List<TextRankedItem> trending(String bizType, String reaction, Duration window, int limit) {
        return calls.send(() -> routes.ranking(bizType, with(reaction, Calls.trend(window, limit))))
                .items();
    }

    /** Removes the user's likes of every type, and returns how many. After a failure, call it again. */
    public long eraseUser(String userId) {
        return eraseUser(userId, Erasure.ofEverything());
    }

    /** The same for the likes of one type, or since a time. */
    public long eraseUser(String userId, Erasure which) {
        return removals.eraseUser(userId, which);
    }

    /** Removes the item's likes, and returns how many. After a failure, call it again. */
    public long purgeItem(String bizType, String bizId) {
        return removals.purgeItem(bizType, bizId);
    }

    /** The same for one reaction. */
    public long purgeItem(String bizType, String bizId, String reaction) {
        return removals.purgeItem(bizType, bizId, reaction);
    }

    /** Moves a user's likes of every type to another user. After a failure, call it again. */
    public MergeResult mergeUser(String userId, String into) {
        return removals.mergeUser(userId, into);
    }

    /** Moves an item's likes to another item. After a failure, call it again. */
    public MergeResult mergeItem(String bizType, String bizId, String into) {
        return removals.mergeItem(bizType, bizId, into);
    }

    /** Erasing, purging and merging that only say what they would do. */
    public Removals dryRun() {
        return new Removals(calls, routes, true);
    }

    private Map<String, List<String>> among(
            String bizType, Collection<String> bizIds, List<String> userIds, @Nullable String reaction) {
        Map<String, List<String>> found = new LinkedHashMap<>();
        for (int from = 0; from == 0 || from < userIds.size(); from += USERS_PER_REQUEST) {
            List<String> some = userIds.subList(from, Math.min(userIds.size(), from + USERS_PER_REQUEST));
            calls.query(
                            List.copyOf(bizIds),
                            null,
                            PAIRS_PER_REQUEST / Math.max(2, some.size()),
                            query -> routes.users(
                                            bizType, new TextRoutes.UsersQuery(query.bizIds(), null, some, reaction))
                                    .items())
                    .forEach(item -> found.computeIfAbsent(item.bizId(), id -> new ArrayList<>())
                            .addAll(requireNonNull(item.among())));
        }
        return found;
    }

    private TextLikeResult set(String bizType, String userId, TextRoutes.Change change) {
        return calls.send(() -> routes.set(bizType, as(userId), change));
    }

    private TextLikePage itemsOf(String bizType, String userId, Map<String, Object> query) {
        return pageOf(
                calls.send(() -> routes.likesOf(bizType, as(userId), query)),
                row -> new TextLikePage.Like(requireNonNull(row.bizId()), userId, Instant.parse(row.likedAt())));
    }

    private TextLikePage usersOf(String bizType, String bizId, Map<String, Object> query) {
        return pageOf(
                calls.send(() -> routes.likersOf(bizType, withId("bizId", bizId, query))),
                row -> new TextLikePage.Like(bizId, requireNonNull(row.userId()), Instant.parse(row.likedAt())));
    }

    static Map<String, Object> with(String reaction, Map<String, Object> query) {
        Map<String, Object> more = new LinkedHashMap<>(query);
        more.put("reaction", named(reaction));
        return more;
    }

    /** The service would take a missing name for the first reaction. */
    private static String named(String reaction) {
        if (reaction.isEmpty()) {
            throw new LikeServiceException.InvalidRequest(400, "unknown-reaction", "The reaction has no name");
        }
        return reaction;
    }

    private static TextLikePage pageOf(TextRoutes.Rows rows, Function<TextRoutes.Row, TextLikePage.Like> like) {
        return new TextLikePage(rows.items().stream().map(like).toList(), rows.next());
    }

    private <T> Map<String, T> query(
            String bizType,
            Map<String, Object> user,
            Collection<String> bizIds,
            @Nullable Integer likers,
            Function<TextLikeStatus, T> value) {
        Map<String, T> values = new LinkedHashMap<>();
        // The copy refuses a null, which would otherwise be sent as the id "null".
        calls.query(
                        List.copyOf(bizIds),
                        likers,
                        query -> routes.query(bizType, user, query).items())
                .forEach(status -> values.put(status.bizId(), value.apply(status)));
        return values;
    }

    /** HTTP would trim or garble any other id, and the service would then see another user. */
    private Map<String, Object> as(String userId) {
        if (!userId.matches("[!-~]([ -~]{0,253}[!-~])?")) {
            throw invalidId("A userId is 1 to 255 printable ASCII characters, without a space at either end");
        }
        return calls.as(userId);
    }

    /** Feign would take an id with {@code %41} in it for one that is encoded already. */
    static Map<String, Object> withId(String name, String id, Map<String, Object> query) {
        if (id.isEmpty() || !UTF_8.newEncoder().canEncode(id)) {
            throw invalidId("An id cannot be empty, or hold half of a surrogate pair");
        }
        Map<String, Object> more = new LinkedHashMap<>(query);
        more.put(name, URLEncoder.encode(id, UTF_8).replace("+", "%20").replace("*", "%2A"));
        return more;
    }

    private static LikeServiceException invalidId(String detail) {
        return new LikeServiceException.InvalidRequest(400, "invalid-id", detail);
    }
}
