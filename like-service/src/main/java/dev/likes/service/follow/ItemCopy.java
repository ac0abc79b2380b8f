package dev.likes.service.follow;

import dev.likes.service.cache.ItemLookup;
import dev.likes.service.cache.Lookup;
import dev.likes.service.cache.Tail;
import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One item's counts and copied pages, in each reaction, as they were at one place in the journal. */
final class ItemCopy implements Copy {
    /** This object, its arrays' headers, its key, and its entry in the cache. */
    private static final int FIXED_BYTES = 240;

    private static final int BYTES_PER_REACTION = 16;

    private final long stretch;
    private final long[] counts;
    private final Likers[] likers;

    private ItemCopy(long stretch, long[] counts, Likers[] likers) {
        this.stretch = stretch;
        this.counts = counts;
        this.likers = likers;
    }

    /** With no page yet. A count of 0 needs none. */
    static ItemCopy of(long stretch, long[] counts) {
        var likers = new Likers[counts.length];
        Arrays.setAll(likers, reaction -> counts[reaction] == 0 ? Likers.NOBODY : Likers.UNKNOWN);
        return new ItemCopy(stretch, counts, likers);
    }

    @Override
    public long stretch() {
        return stretch;
    }

    @Override
    public int bytes() {
        int bytes = FIXED_BYTES;
        for (Likers pages : likers) {
            bytes += BYTES_PER_REACTION + pages.bytes();
        }
        return bytes;
    }

    boolean lacksPageOf(int reaction, long user) {
        return likers[reaction].has(user) == Likers.Answer.UNKNOWN;
    }

    /** The answer, or null if one of the user's pages is not copied. */
    @Nullable
    ItemLookup lookUp(LikeKey key) {
        var lookups = new Lookup[counts.length];
        for (int reaction = 0; reaction < counts.length; reaction++) {
            Likers.Answer answer = key.hasUser() ? likers[reaction].has(key.userId()) : Likers.Answer.NO;
            if (answer == Likers.Answer.UNKNOWN) {
                return null;
            }
            lookups[reaction] = new Lookup(true, answer == Likers.Answer.YES, counts[reaction], 0);
        }
        return new ItemLookup(Arrays.asList(lookups));
    }

    /** The journal has only real changes, so each moves its count by one. */
    @Override
    public ItemCopy after(List<Change> changes, List<Integer> reactionIds) {
        var changed = new ItemCopy(stretch, counts.clone(), likers.clone());
        for (Change change : changes) {
            int reaction = reactionIds.indexOf(change.reaction());
            changed.counts[reaction] += change.liked() ? 1 : -1;
            changed.likers[reaction] =
                    changed.likers[reaction].after(change.key().userId(), change.liked());
        }
        return changed;
    }

    ItemCopy with(Tail.ReactionPage page, long[] sortedUsers) {
        Likers[] more = likers.clone();
        more[page.reaction()] = likers[page.reaction()].with(page.page(), sortedUsers);
        return new ItemCopy(stretch, counts, more);
    }
}
