package dev.likes.service.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Reactions;
import dev.likes.service.store.Records;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** The counts of some items in every reaction, as one transaction reads, changes and saves them. An item has one version. */
public final class ItemCounts {

    private final Records.Writer records;
    private final BizType type;
    private final Set<Long> items;
    private final Map<Integer, Map<Long, Long>> byReaction = new HashMap<>();
    private final Map<Integer, Set<Long>> changed = new HashMap<>();
    private final Map<Long, Long> versions = new HashMap<>();

    public ItemCounts(Records.Writer records, BizType type, Collection<Long> items) {
        this.records = records;
        this.type = type;
        this.items = new LinkedHashSet<>(items);
        type.reactions().ids().forEach(this::in);
        // Every item gets the first reaction's row, which keeps the version and lists the item for a republish.
        changed.put(Reactions.FIRST, this.items);
    }

    /** In the order of the type's reactions. */
    public long[] of(long item) {
        return type.reactions().ids().stream()
                .mapToLong(reaction -> get(reaction, item))
                .toArray();
    }

    public long get(int reaction, long item) {
        return in(reaction).getOrDefault(item, 0L);
    }

    public void set(int reaction, long item, long count) {
        in(reaction).put(item, count);
        changed.computeIfAbsent(reaction, first -> new HashSet<>()).add(item);
    }

    /** For a change that has added or removed a record. */
    void move(Change change) {
        long item = change.key().bizId();
        set(change.reaction(), item, Math.max(0, get(change.reaction(), item) + (change.liked() ? 1 : -1)));
    }

    BizType type() {
        return type;
    }

    Set<Long> items() {
        return items;
    }

    long version(long item) {
        return versions.getOrDefault(item, 0L);
    }

    long nextVersion(long item, Instant now) {
        return versions.compute(item, (same, last) -> ItemCount.versionAfter(last == null ? 0 : last, now));
    }

    void save() {
        changed.forEach((reaction, some) -> records.saveCounts(
                new Reaction(type, reaction),
                some.stream()
                        .map(item -> new ItemCount(item, get(reaction, item), requireNonNull(versions.get(item))))
                        .toList()));
    }

    /** A recovery may also meet a reaction that has just left the type's list. */
    private Map<Long, Long> in(int reaction) {
        return byReaction.computeIfAbsent(reaction, unread -> {
            Collection<ItemCount> stored =
                    records.counts(new Reaction(type, reaction), items).values();
            stored.forEach(count -> versions.merge(count.bizId(), count.version(), Math::max));
            return stored.stream().collect(toMap(ItemCount::bizId, ItemCount::count));
        });
    }
}
