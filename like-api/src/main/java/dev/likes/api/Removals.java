package dev.likes.api;

import java.util.Map;

/**
 * Erasing, purging and merging. Each method returns what it did, and can be called again after a failure. Those of
 * {@link TextLikeClient#dryRun} return the same, and change nothing.
 */
public class Removals {

    private final Calls calls;
    private final TextRoutes routes;
    private final boolean dryRun;

    Removals(Calls calls, TextRoutes routes, boolean dryRun) {
        this.calls = calls;
        this.routes = routes;
        this.dryRun = dryRun;
    }

    public long eraseUser(String userId, Erasure which) {
        Map<String, Object> query = query("userId", userId);
        if (which.bizType() != null) {
            query.put("bizType", TypeName.checked(which.bizType()));
        }
        if (which.since() != null) {
            query.put("since", which.since());
        }
        return calls.send(() -> routes.eraseUser(query, calls.longTimeouts())).removed();
    }

    public long purgeItem(String bizType, String bizId) {
        return purge(bizType, query("bizId", bizId));
    }

    public long purgeItem(String bizType, String bizId, String reaction) {
        return purge(bizType, TextLikeClient.with(reaction, query("bizId", bizId)));
    }

    public MergeResult mergeUser(String userId, String into) {
        return calls.send(
                () -> routes.mergeUser(query("userId", userId), new TextRoutes.Target(into), calls.longTimeouts()));
    }

    public MergeResult mergeItem(String bizType, String bizId, String into) {
        return calls.send(() ->
                routes.mergeItem(bizType, query("bizId", bizId), new TextRoutes.Target(into), calls.longTimeouts()));
    }

    private long purge(String bizType, Map<String, Object> query) {
        return calls.send(() -> routes.purgeItem(bizType, query, calls.longTimeouts()))
                .removed();
    }

    private Map<String, Object> query(String name, String id) {
        Map<String, Object> query = TextLikeClient.withId(name, id, Map.of());
        if (dryRun) {
            query.put("dry-run", true);
        }
        return query;
    }
}
