package dev.likes.service.ledger;

import dev.likes.service.delivery.Relays;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Partition;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.store.Notes;
import dev.likes.service.store.PartitionLocks;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.stereotype.Component;

/** Announces the counts that were stored without a message: each item once, however many batches have changed it. */
@Component
public class LateCounts {

    private static final int ITEMS_PER_STEP = 500;

    private final Notes notes;
    private final PartitionLocks locks;
    private final Announcer announcer;
    private final Relays relays;

    LateCounts(Notes notes, PartitionLocks locks, Announcer announcer, Relays relays) {
        this.notes = notes;
        this.locks = locks;
        this.announcer = announcer;
        this.relays = relays;
    }

    public void announce(BizType type) {
        for (List<Long> items : Chunks.walk(
                after -> notes.idsAfter(Notes.Kind.UNANNOUNCED, type, after, Notes.ANY_TIME, ITEMS_PER_STEP))) {
            type.byPartition(items, item -> item).forEach(this::announce);
            relays.nudge();
        }
    }

    private void announce(Partition partition, List<Long> items) {
        BizType type = partition.type();
        locks.locked(partition, transaction -> {
            // Another instance may have been quicker.
            Set<Long> due = new TreeSet<>(
                    notes.times(Notes.Kind.UNANNOUNCED, type, items).keySet());
            announcer.announce(transaction, new ItemCounts(transaction.records(), type, due), List.of());
            notes.forget(Notes.Kind.UNANNOUNCED, type, items, Notes.ANY_TIME);
            return due;
        });
    }
}
