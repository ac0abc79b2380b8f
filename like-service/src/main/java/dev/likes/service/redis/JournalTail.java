package dev.likes.service.redis;

import dev.likes.service.model.Change;
import dev.likes.service.model.Checkpoint;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.Position;
import dev.likes.service.model.ReactionPage;
import java.util.List;
import java.util.Map;

/**
 * What {@code follow.lua} returns: the journal's newest changes, and parts of the cache as they are after them.
 *
 * @param flushed the checkpoint that Redis has noted
 * @param last the id of the last entry among the changes
 * @param changes those after the place that was asked about, unless some have been trimmed or they are too many
 * @param items those that are resident in every reaction
 * @param leaves the sorted users of the pages that are resident leaves
 */
public record JournalTail(
        Place end,
        Checkpoint flushed,
        List<Change> changes,
        Checkpoint last,
        Map<Long, Item> items,
        Map<ReactionPage, long[]> leaves) {
    @SuppressWarnings("ArrayRecordComponent") // a copy takes it over
    public record Item(long[] counts, ItemRule rule) {}

    /** A point in a partition's journal, within one epoch. */
    public record Place(long epoch, Checkpoint entry) {
        public static final Place NOWHERE = new Place(Position.NO_EPOCH, new Checkpoint(0, -1));
    }

    /** Whether the changes are all that has happened since that place. Places count changes, so none can go missing unseen. */
    public boolean continues(Place from) {
        return from.epoch() == end.epoch()
                && from.entry().sequence() + changes.size() == end.entry().sequence();
    }
}
