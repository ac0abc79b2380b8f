package dev.likes.service.engine.cached.copies;

import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.ReactionPage;
import dev.likes.service.model.Status;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One item's counts and copied pages, in each reaction, as they were at one place in the journal. */
final class ItemCopy implements Copy {
    /** This object, its arrays' headers, its key, and its entry in the cache. */
    private static final int FIXED_BYTES = 240;

    private static final int BYTES_PER_REACTION = 16;

    private final long generation;
    private final long[] counts;
    private final Likers[] likers;

    private ItemCopy(long generation, long[] counts, Likers[] likers) {
        this.generation = generation;
        this.counts = counts;
        this.likers = likers;
    }

    /** With no page yet. A count of 0 needs none. */
    static ItemCopy of(long generation, long[] counts) {
        var likers = new Likers[counts.length];
        Arrays.setAll(likers, reaction -> counts[reaction] == 0 ? Likers.NOBODY : Likers.UNKNOWN);
        return new ItemCopy(generation, counts, likers);
    }

    @Override
    public long generation() {
        return generation;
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
    Status lookUp(LikeKey key) {
        int held = 0;
        for (int place = 0; key.hasUser() && place < counts.length; place++) {
            Likers.Answer answer = likers[place].has(key.userId());
            if (answer == Likers.Answer.UNKNOWN) {
                return null;
            }
            held |= answer == Likers.Answer.YES ? 1 << place : 0;
        }
        return new Status(counts, held);
    }

    /** The journal has only real changes, so each moves its count by one. */
    @Override
    public ItemCopy after(List<Change> changes, List<Integer> reactionIds) {
        var changed = new ItemCopy(generation, counts.clone(), likers.clone());
        for (Change change : changes) {
            int reaction = reactionIds.indexOf(change.reaction());
            changed.counts[reaction] += change.liked() ? 1 : -1;
            changed.likers[reaction] =
                    changed.likers[reaction].after(change.key().userId(), change.liked());
        }
        return changed;
    }

    ItemCopy with(ReactionPage page, long[] sortedUsers) {
        Likers[] more = likers.clone();
        more[page.place()] = likers[page.place()].with(page.page(), sortedUsers);
        return new ItemCopy(generation, counts, more);
    }
}
