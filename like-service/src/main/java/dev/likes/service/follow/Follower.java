package dev.likes.service.follow;

import static java.util.stream.Collectors.groupingBy;

import dev.likes.service.cache.ItemLookup;
import dev.likes.service.cache.Tail;
import dev.likes.service.cache.Tails;
import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Listed;
import dev.likes.service.model.Partition;
import io.micrometer.core.instrument.Counter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one partition's copies exact, by applying its journal to them. It reads the journal only when it is asked to,
 * so it costs nothing while nobody reads. After another epoch, or changes that it cannot get, it begins a new
 * <em>stretch</em>, in which no earlier copy counts.
 */
final class Follower {

    /** Redis answers about this many like keys in the time that one more script call takes. */
    private static final int KEYS_WORTH_A_BARRIER = 16;

    private final Partition partition;
    private final Tails tails;
    private final Copies copies;
    private final Wishes wishes;
    private final Counter restarts;
    private Tail.Place place = Tail.Place.NOWHERE;
    private volatile long stretch;

    Follower(Partition partition, Tails tails, Copies copies, Wishes wishes, Counter restarts) {
        this.partition = partition;
        this.tails = tails;
        this.copies = copies;
        this.wishes = wishes;
        this.restarts = restarts;
    }

    /** Whether a barrier would bring new copies, or spare Redis at least what it costs. */
    boolean isOfUse(List<LikeKey> keys) {
        int enough = Math.min(keys.size(), KEYS_WORTH_A_BARRIER);
        return !wishes.isEmpty()
                || keys.stream()
                                .filter(key -> peek(key.bizId()) != null)
                                .limit(enough)
                                .count()
                        == enough;
    }

    /**
     * The barrier. When it returns, the copies have every change that was acknowledged before it was called. If Redis
     * does not answer, it throws.
     */
    synchronized void catchUp() {
        Tail tail = tails.after(partition, place, wishes.takeItems(), wishes.takePages());
        Tail.Place from = place;
        // Should anything below fail, the next call begins a new stretch.
        place = Tail.Place.NOWHERE;
        if (tail.continues(from)) {
            apply(tail.changes());
        } else if (stretch++ > 0) {
            restarts.increment();
        }
        keep(tail);
        place = tail.end();
    }

    /** The copy's answer, or null if it has none. It is current only after {@link #catchUp}. */
    @Nullable
    ItemLookup lookUp(LikeKey key) {
        return current(copies.use(countsOf(key.bizId()))) instanceof ItemCopy copy ? copy.lookUp(key) : null;
    }

    /** The same for an item's newest likers. */
    @Nullable
    List<Listed> newest(long bizId, int count) {
        return current(copies.use(newestOf(bizId))) instanceof Newest newest ? newest.first(count) : null;
    }

    /** Collects the item's changes from here on, to add them to the likers that the caller goes on to read. */
    synchronized LocalLikers.Keeper awaitNewest(long bizId) {
        Copies.Key key = newestOf(bizId);
        Object ticket = current(copies.peek(key)) instanceof Newest.Awaited earlier ? earlier.ticket() : await(key);
        return (rows, whole) -> copies.update(
                key,
                copy -> copy instanceof Newest.Awaited awaited
                                && awaited.ticket().equals(ticket)
                        ? awaited.filledWith(rows, whole)
                        : copy);
    }

    /** Notes that Redis had to answer, so that what is asked for often gets copied: first the counts, then the pages. */
    void missed(LikeKey key, ItemLookup answer) {
        if (!answer.first().hasCount()) {
            return;
        }
        ItemCopy copy = peek(key.bizId());
        if (copy == null) {
            wishes.askedAbout(key.bizId());
        } else if (key.hasUser() && answer.loaded() && copies.hasRoomToGrow(copy)) {
            for (int reaction = 0; reaction < answer.reactions().size(); reaction++) {
                if (copy.lacksPageOf(reaction, key.userId())) {
                    wishes.askedAbout(key, reaction, answer.reactions().get(reaction));
                }
            }
        }
    }

    /** An item's changes replace its copy in one step, so a switch never shows by halves. */
    private void apply(List<Change> changes) {
        if (changes.isEmpty()) {
            return;
        }
        List<Integer> reactionIds = partition.type().reactions().ids();
        changes.stream().collect(groupingBy(change -> change.key().bizId())).forEach((bizId, ofItem) -> {
            for (Copies.Key key : List.of(countsOf(bizId), newestOf(bizId))) {
                copies.update(key, copy -> current(copy) == null ? null : copy.after(ofItem, reactionIds));
            }
        });
    }

    private Object await(Copies.Key key) {
        var ticket = new Object();
        copies.put(key, new Newest.Awaited(stretch, ticket, List.of()));
        return ticket;
    }

    private void keep(Tail tail) {
        tail.counts().forEach((bizId, counts) -> {
            if (peek(bizId) == null) {
                copies.put(countsOf(bizId), ItemCopy.of(stretch, counts));
            }
        });
        tail.leaves()
                .forEach((page, users) -> copies.update(
                        countsOf(page.page().bizId()),
                        copy -> current(copy) instanceof ItemCopy item ? item.with(page, users) : null));
    }

    private @Nullable ItemCopy peek(long bizId) {
        return current(copies.peek(countsOf(bizId))) instanceof ItemCopy copy ? copy : null;
    }

    private @Nullable Copy current(@Nullable Copy copy) {
        return copy != null && copy.stretch() == stretch ? copy : null;
    }

    private Copies.Key countsOf(long bizId) {
        return new Copies.Key(this, Copies.Kind.COUNTS_AND_PAGES, bizId);
    }

    private Copies.Key newestOf(long bizId) {
        return new Copies.Key(this, Copies.Kind.NEWEST_LIKERS, bizId);
    }
}
