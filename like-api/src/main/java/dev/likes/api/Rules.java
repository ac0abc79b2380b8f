package dev.likes.api;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/** A site's rules: items' owners and states, and blocked users. {@link LikeClient#rules} gives it. A number is given as its digits. */
public class Rules {

    /** A request takes 1,000, but the longest ids would not fit into its body. */
    private static final int ITEMS_PER_REQUEST = 500;

    private final Calls calls;
    private final RuleRoutes routes;

    Rules(Calls calls) {
        this.calls = calls;
        this.routes = calls.routes(RuleRoutes.class);
    }

    /** An item that like-service has not been told of is open, and has no owner. */
    public Item item(String bizType, String bizId) {
        return calls.send(() -> routes.item(bizType, TextLikeClient.withId("bizId", bizId, Map.of())));
    }

    /** Returns the item as it is afterwards. */
    public Item set(String bizType, ItemChange change) {
        return calls.send(() ->
                routes.setItem(bizType, TextLikeClient.withId("bizId", change.bizId(), Map.of()), change.fields()));
    }

    /** The same for any number of different items. After a failure, some may have been set: call it again. */
    public void set(String bizType, List<ItemChange> changes) {
        for (int from = 0; from < changes.size(); from += ITEMS_PER_REQUEST) {
            var entries = new RuleRoutes.Entries(
                    changes.subList(from, Math.min(changes.size(), from + ITEMS_PER_REQUEST)).stream()
                            .map(ItemChange::entry)
                            .toList());
            calls.send(() -> routes.setItems(bizType, entries));
        }
    }

    /** The user's new likes are refused. Their old ones stand, and they can take those back. */
    public void block(String userId) {
        calls.send(() -> routes.block(user(userId, Map.of())));
    }

    public void unblock(String userId) {
        calls.send(() -> routes.unblock(user(userId, Map.of())));
    }

    public boolean isBlocked(String userId) {
        return calls.send(() -> routes.isBlocked(user(userId, Map.of()))).blocked();
    }

    /** The likes on the items that the user owns, by type, as of the last flush. Hidden items do not count. */
    public Map<String, ReceivedLikes> received(String userId) {
        return calls.send(() -> routes.received(user(userId, Map.of()))).types();
    }

    /** The user's likes of every type and reaction, as for an export of their data. */
    public UserLikes allLikesOf(String userId, PageQuery page) {
        RuleRoutes.Rows rows = calls.send(() -> routes.likes(user(userId, page.parameters())));
        return new UserLikes(
                rows.items().stream()
                        .map(row -> new UserLikes.Like(
                                row.bizType(), row.bizId(), row.reaction(), Instant.parse(row.likedAt())))
                        .toList(),
                rows.next());
    }

    private static Map<String, Object> user(String userId, Map<String, Object> query) {
        return TextLikeClient.withId("userId", userId, query);
    }
}
