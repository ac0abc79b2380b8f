package dev.likes.service.engine.direct;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Status;
import dev.likes.service.store.ItemTable;
import dev.likes.service.store.Records;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/** What the store has of some like keys: their items' rules and counts, and what their users hold. A {@link Batch} moves it on. */
final class Snapshot {

    private final Map<Long, long[]> counts = new HashMap<>();
    private final Map<Long, ItemRule> rules = new HashMap<>();

    /** A bit for the place of each reaction that is held. */
    private final Map<LikeKey, Integer> held = new HashMap<>();

    /** Within a transaction that keeps the items still, by a lock or by its isolation. */
    Snapshot(Records records, ItemTable items, BizType type, Collection<LikeKey> keys) {
        Map<Long, Boolean> withoutUsers =
                keys.stream().map(LikeKey::bizId).distinct().collect(toMap(item -> item, item -> false));
        Records.Heads heads = records.heads(type, withoutUsers);
        LongFunction<ItemRule> ruleOf = items.rules(type, heads.ruled());
        for (long item : withoutUsers.keySet()) {
            rules.put(item, ruleOf.apply(item));
            counts.put(
                    item,
                    heads.byReaction().stream()
                            .mapToLong(all ->
                                    all.getOrDefault(item, Records.Head.NONE).count())
                            .toArray());
        }
        for (Reaction reaction : type.eachReaction()) {
            int place = reaction.place();
            List<LikeKey> possible = keys.stream()
                    .filter(key -> key.hasUser() && countsOf(key)[place] > 0)
                    .toList();
            records.existing(reaction, possible).keySet().forEach(key -> held.merge(key, 1 << place, Integer::sum));
        }
    }

    Status status(LikeKey key) {
        return new Status(countsOf(key).clone(), held.getOrDefault(key, 0), rule(key.bizId()));
    }

    ItemRule rule(long item) {
        return requireNonNull(rules.get(item));
    }

    boolean holds(LikeKey key, int place) {
        return (held.getOrDefault(key, 0) >> place & 1) == 1;
    }

    void setRule(long item, ItemRule rule) {
        rules.put(item, rule);
    }

    /** Gives the user a reaction that they lack, or takes back one that they hold. */
    void toggle(LikeKey key, int place) {
        countsOf(key)[place] += holds(key, place) ? -1 : 1;
        held.merge(key, 1 << place, (old, bit) -> old ^ bit);
    }

    private long[] countsOf(LikeKey key) {
        return requireNonNull(counts.get(key.bizId()));
    }
}
