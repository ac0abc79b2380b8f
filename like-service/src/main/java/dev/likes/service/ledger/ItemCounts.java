package dev.likes.service.ledger;

import static java.util.Objects.requireNonNull;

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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The counts of the items that one announcement is about, in every reaction. An item has one version, its first reaction's. */
final class ItemCounts {
    private final Records.Writer records;
    private final BizType type;
    private final List<Integer> reactions;
    private final Map<Integer, Collection<ItemCount>> changed;
    private final Map<Long, long[]> counts = new LinkedHashMap<>();
    private final Map<Long, Long> versions = new HashMap<>();

    /** Takes the changed counts, and reads those of the items' other reactions. */
    ItemCounts(Records.Writer records, BizType type, Map<Integer, Collection<ItemCount>> changed) {
        this.records = records;
        this.type = type;
        this.reactions = type.reactions().ids();
        this.changed = changed;
        changed.values()
                .forEach(some -> some.forEach(
                        count -> counts.computeIfAbsent(count.bizId(), item -> new long[reactions.size()])));
        for (int reaction : reactions) {
            Collection<ItemCount> known = changed.getOrDefault(reaction, List.of());
            Set<Long> others = new HashSet<>(counts.keySet());
            known.forEach(count -> others.remove(count.bizId()));
            for (Collection<ItemCount> some : List.of(
                    known, records.counts(new Reaction(type, reaction), others).values())) {
                for (ItemCount count : some) {
                    of(count.bizId())[reactions.indexOf(reaction)] = count.count();
                    versions.merge(count.bizId(), count.version(), Math::max);
                }
            }
        }
    }

    Set<Long> items() {
        return counts.keySet();
    }

    /** In the order of the type's reactions. */
    long[] of(long item) {
        return requireNonNull(counts.get(item));
    }

    long nextVersion(long item, Instant now) {
        long next = ItemCount.versionAfter(versions.getOrDefault(item, 0L), now);
        versions.put(item, next);
        return next;
    }

    /** The item's counts just after each move, found by undoing the moves from the last. Both halves of a switch get the same. */
    List<long[]> after(List<Announcer.Move> moves) {
        Map<Long, long[]> running = new HashMap<>();
        long[][] after = new long[moves.size()][];
        for (int i = moves.size() - 1; i >= 0; i--) {
            Change change = moves.get(i).change();
            long[] state = running.computeIfAbsent(change.key().bizId(), item -> of(item).clone());
            boolean firstHalf = change.switched()
                    && i + 1 < moves.size()
                    && moves.get(i + 1).change().key().equals(change.key());
            after[i] = firstHalf ? after[i + 1] : state.clone();
            int place = reactions.indexOf(change.reaction());
            if (place >= 0) {
                state[place] = moves.get(i).countBefore();
            }
        }
        return List.of(after);
    }

    /** The first reaction's row is written for every item, as it keeps the version and lists the item for a republish. */
    void save() {
        records.saveCounts(
                type.like(),
                items().stream().map(item -> versioned(item, of(item)[0])).toList());
        changed.forEach((reaction, some) -> {
            if (reaction != Reactions.FIRST) {
                records.saveCounts(
                        new Reaction(type, reaction),
                        some.stream()
                                .map(count -> versioned(count.bizId(), count.count()))
                                .toList());
            }
        });
    }

    private ItemCount versioned(long item, long count) {
        return new ItemCount(item, count, requireNonNull(versions.get(item)));
    }
}
