package dev.likes.service.redis;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Checkpoint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Changes after a checkpoint, as {@code journal.lua} returns them.
 *
 * @param closedBecause null while the partition is open
 * @param epoch the open epoch, or the one with which a closed partition is to open
 * @param now the partition's clock
 * @param end the journal's last entry
 * @param exclusive whether the changes were taken as exclusive reactions
 * @param last the checkpoint once these changes are stored
 */
public record JournalBatch(
        @Nullable String closedBecause,
        long epoch,
        long now,
        Checkpoint end,
        boolean exclusive,
        List<Change> changes,
        Checkpoint last) {
    /** About as many changes as one transaction should store. */
    static final int SIZE = 5000;

    /** Reads the rest of a reply whose first value was {@code reason}. */
    static JournalBatch of(String reason, Reply reply, Checkpoint after) {
        long epoch = reply.number();
        long now = reply.number();
        Checkpoint end = Checkpoint.parse(reply.text());
        boolean exclusive = BizType.isExclusive(reply.text());
        List<Change> changes = new ArrayList<>();
        Checkpoint last = JournalLines.read(reply, after, changes);
        return new JournalBatch(reason.isEmpty() ? null : reason, epoch, now, end, exclusive, changes, last);
    }
}
