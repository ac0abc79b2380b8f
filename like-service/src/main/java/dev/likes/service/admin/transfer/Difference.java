package dev.likes.service.admin.transfer;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Holdings;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** How two dumps of another system differ, in likes. */
record Difference(long before, long after, long additions, long removals) {

    /**
     * Adds to {@code changes} what leads from the earlier dump to the later one. Both must be grouped
     * {@link Spool#byLike by like}. A like with another time was taken back and given again, and is here too.
     */
    static Difference between(BizType type, Spool earlier, Spool later, Spool changes) throws IOException {
        long before = 0;
        long after = 0;
        long additions = 0;
        long removals = 0;
        for (Spool.Slice slice : Spool.slicesOf(earlier, later)) {
            Map<LikeKey, List<Change>> oldRows = LatestRows.in(earlier, slice);
            Map<LikeKey, List<Change>> newRows = LatestRows.in(later, slice);
            Set<LikeKey> keys = new HashSet<>(oldRows.keySet());
            keys.addAll(newRows.keySet());
            for (LikeKey key : keys) {
                Holdings old = Holdings.NONE.after(oldRows.getOrDefault(key, List.of()), type.reactions());
                Holdings now = Holdings.NONE.after(newRows.getOrDefault(key, List.of()), type.reactions());
                List<Change> gone = old.without(now);
                List<Change> given = now.without(old);
                // A removal has the time of its like, so it spares one that was given here since.
                gone.forEach(like -> changes.add(like.takenBack()));
                given.forEach(changes::add);
                before += old.held().size();
                after += now.held().size();
                removals += gone.size();
                additions += given.size();
            }
        }
        return new Difference(before, after, additions, removals);
    }

    /** A dump that broke off at the end of a row looks just like many unlikes, so only a hundredth may go unasked. */
    void requireFewRemovals(OptionalLong allowed) {
        long limit = allowed.orElse(after == 0 ? 0 : (before + 99) / 100);
        if (removals > limit) {
            throw new Refusal(
                    Reason.INVALID_FILE,
                    "The earlier dump has " + before + " likes and the later one " + after + ". Catching up would add "
                            + additions + " and remove " + removals + ", but may remove only " + limit
                            + ". The later dump may have broken off; if it is whole, repeat with max-removals="
                            + removals);
        }
    }
}
