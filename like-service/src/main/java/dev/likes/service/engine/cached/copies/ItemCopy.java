package dev.likes.service.engine.cached.copies;

import dev.likes.service.model.Change;
import dev.likes.service.model.Id;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.ReactionPage;
import dev.likes.service.model.Status;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One item's rule, and its counts and copied pages, in each reaction, as they were at one place in the journal. */
final class ItemCopy implements Copy {
    /** This object, its arrays' headers, its key, and its entry in the cache. */
    private static final int FIXED_BYTES = 240;

    private static final int BYTES_PER_REACTION = 16;
    private static final int BYTES_OF_A_RULE = 56;

    private final long generation;
    private final long[] counts;
    private final Likers[] likers;
    private final ItemRule rule;

    private ItemCopy(long generation, long[] counts, Likers[] likers, ItemRule rule) {
        this.rule = rule;
        this.generation = generation;
        this.counts = counts;
        this.likers = likers;
    }

    /** With no page yet. A count of 0 needs none. */
    static ItemCopy of(long generation, long[] counts, ItemRule rule) {
        var likers = new Likers[counts.length];
        Arrays.setAll(likers, reaction -> counts[reaction] == 0 ? Likers.NOBODY : Likers.UNKNOWN);
        return new ItemCopy(generation, counts, likers, rule);
    }

    @Override
    public long generation() {
        return generation;
    }

    @Override
    public int bytes() {
        int bytes = FIXED_BYTES
                + (rule.isSet()
                        ? BYTES_OF_A_RULE
                                + Id.bytesOf(
                                        rule.into() == null ? null : rule.into().name())
                        : 0);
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
        return new Status(counts, held, rule);
    }

    /** The journal has only real changes, so each moves its count by one. */
    @Override
    public ItemCopy after(List<Change> changes, List<Integer> reactionIds) {
        long[] nextCounts = counts.clone();
        Likers[] nextLikers = likers.clone();
        ItemRule nextRule = rule;
        for (Change change : changes) {
            if (change.rule() != null) {
                nextRule = change.rule();
            } else {
                int place = reactionIds.indexOf(change.reaction());
                nextCounts[place] += change.liked() ? 1 : -1;
                nextLikers[place] = nextLikers[place].after(change.key().userId(), change.liked());
            }
        }
        return new ItemCopy(generation, nextCounts, nextLikers, nextRule);
    }

    ItemCopy with(ReactionPage page, long[] sortedUsers) {
        Likers[] more = likers.clone();
        more[page.place()] = likers[page.place()].with(page.page(), sortedUsers);
        return new ItemCopy(generation, counts, more, rule);
    }
}
