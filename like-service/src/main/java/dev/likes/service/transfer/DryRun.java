package dev.likes.service.transfer;

import dev.likes.service.batching.Deadline;
import dev.likes.service.flush.FlushCoordinator;
import dev.likes.service.like.BulkChanges;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import dev.likes.service.monitor.Operations;
import dev.likes.service.store.Records;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Counts what changes would do. It flushes, so that the records are the whole truth, and then only reads them. */
@Component
class DryRun {

    private final Records records;
    private final FlushCoordinator flushes;

    DryRun(Records records, FlushCoordinator flushes) {
        this.records = records;
        this.flushes = flushes;
    }

    /** The spool must be grouped {@link Spool#byLike by like}. */
    BulkChanges.Totals count(BizType type, Spool changes, Operations.Progress progress) throws IOException {
        flushes.flush(type.allPartitions(), Deadline.forOperation());
        var tally = new Tally();
        for (Spool.Slice slice : Spool.slicesOf(changes)) {
            Set<LikeKey> keys = new HashSet<>();
            changes.forEachIn(slice, change -> keys.add(change.key()));
            var holdings = new Holdings(type);
            for (BizType reaction : type.eachReaction()) {
                records.existing(reaction, keys)
                        .keySet()
                        .forEach(key -> holdings.apply(new Change(key, true, Change.NOW, Change.Cause.IMPORT)
                                .ofReaction(reaction.reaction())));
            }
            changes.forEachIn(slice, change -> {
                tally.count(change, holdings.apply(change));
                progress.advance(1);
            });
        }
        return new BulkChanges.Totals(tally.added, tally.removed, tally.unchanged);
    }

    private static final class Tally {
        private long added;
        private long removed;
        private long unchanged;

        void count(Change change, boolean changed) {
            if (!changed) {
                unchanged++;
            } else if (change.liked()) {
                added++;
            } else {
                removed++;
            }
        }
    }
}
