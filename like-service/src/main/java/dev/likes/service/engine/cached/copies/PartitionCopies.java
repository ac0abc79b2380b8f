package dev.likes.service.engine.cached.copies;

import static java.util.stream.Collectors.groupingBy;

import dev.likes.service.engine.KnownLikers;
import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Listed;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Status;
import dev.likes.service.redis.JournalTail;
import dev.likes.service.redis.Lookup;
import io.micrometer.core.instrument.Counter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One partition's copies, which its {@link JournalReader} keeps exact. They are current only after that has caught up. When it
 * starts over, a new generation begins, in which no earlier copy counts.
 */
public final class PartitionCopies {

    /** Redis answers about this many like keys in the time that one more script call takes. */
    private static final int KEYS_WORTH_A_BARRIER = 16;

    private final List<Integer> reactionIds;
    private final Copies copies;
    private final CopyQueue queue;
    private final Counter restarts;
    private final AtomicLong generation = new AtomicLong();

    PartitionCopies(Partition partition, Copies copies, CopyQueue queue, Counter restarts) {
        this.reactionIds = partition.type().reactions().ids();
        this.copies = copies;
        this.queue = queue;
        this.restarts = restarts;
    }

    /** Where an item's newest likers are not known, its changes are collected from here on, to add them to what is read. */
    public synchronized Map<Long, KnownLikers> likers(List<Long> items, int each) {
        Map<Long, KnownLikers> all = new HashMap<>(2 * items.size());
        for (Long item : items) {
            Copies.Key key = newestOf(item);
            Copy copy = current(copies.get(key));
            List<Listed> rows = copy instanceof Newest newest ? newest.first(each) : null;
            all.put(item, rows != null ? new KnownLikers.Found(rows) : awaitLikers(key, copy));
        }
        return all;
    }

    CopyQueue queue() {
        return queue;
    }

    /** Whether a barrier would bring new copies, or spare Redis at least what it costs. */
    boolean isOfUse(List<LikeKey> keys) {
        int enough = Math.min(keys.size(), KEYS_WORTH_A_BARRIER);
        return !queue.isEmpty()
                || keys.stream()
                                .filter(key -> copyOf(key.bizId()) != null)
                                .limit(enough)
                                .count()
                        == enough;
    }

    /** The copy's answer, or null if it has none. */
    @Nullable
    Status lookUp(LikeKey key) {
        ItemCopy copy = copyOf(key.bizId());
        return copy == null ? null : copy.lookUp(key);
    }

    /** Notes that Redis had to answer, so that what is asked for often gets copied: first the counts, then the pages. */
    void missed(LikeKey key, Lookup lookup) {
        if (!copies.isOn() || !lookup.reactions().get(0).hasCount()) {
            return;
        }
        ItemCopy copy = copyOf(key.bizId());
        if (copy == null) {
            queue.askedAbout(key.bizId());
        } else if (key.hasUser() && lookup.isKnown() && copies.hasRoomToGrow(copy)) {
            for (int place = 0; place < reactionIds.size(); place++) {
                if (copy.lacksPageOf(place, key.userId())) {
                    queue.askedAbout(key, place, lookup.reactions().get(place));
                }
            }
        }
    }

    /** An item's changes replace its copy in one step, so a switch never shows by halves. */
    synchronized void apply(List<Change> changes) {
        changes.stream().collect(groupingBy(change -> change.key().bizId())).forEach((bizId, ofItem) -> {
            for (Copies.Key key : List.of(countsOf(bizId), newestOf(bizId))) {
                copies.update(key, copy -> current(copy) == null ? null : copy.after(ofItem, reactionIds));
            }
        });
    }

    synchronized void startOver() {
        if (generation.getAndIncrement() > 0) {
            restarts.increment();
        }
    }

    /** Takes the counts and pages that came with the changes which have just been applied. */
    void add(JournalTail tail) {
        tail.items().forEach((bizId, item) -> {
            if (copyOf(bizId) == null) {
                copies.put(countsOf(bizId), ItemCopy.of(generation.get(), item.counts(), item.rule()));
            }
        });
        tail.leaves()
                .forEach((page, users) -> copies.update(
                        countsOf(page.page().bizId()),
                        copy -> current(copy) instanceof ItemCopy item ? item.with(page, users) : null));
    }

    private KnownLikers awaitLikers(Copies.Key key, @Nullable Copy copy) {
        Object ticket = copy instanceof Newest.Awaited earlier ? earlier.ticket() : new Object();
        if (!(copy instanceof Newest.Awaited)) {
            copies.put(key, new Newest.Awaited(generation.get(), ticket, List.of()));
        }
        return new KnownLikers.Missing((rows, whole) -> copies.update(
                key,
                now -> now instanceof Newest.Awaited awaited && awaited.ticket().equals(ticket)
                        ? awaited.filledWith(rows, whole)
                        : now));
    }

    private @Nullable ItemCopy copyOf(long bizId) {
        return current(copies.get(countsOf(bizId))) instanceof ItemCopy copy ? copy : null;
    }

    private @Nullable Copy current(@Nullable Copy copy) {
        return copy != null && copy.generation() == generation.get() ? copy : null;
    }

    private Copies.Key countsOf(long bizId) {
        return new Copies.Key(this, Copies.Kind.COUNTS_AND_PAGES, bizId);
    }

    private Copies.Key newestOf(long bizId) {
        return new Copies.Key(this, Copies.Kind.NEWEST_LIKERS, bizId);
    }
}
