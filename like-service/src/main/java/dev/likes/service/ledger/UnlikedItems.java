package dev.likes.service.ledger;

import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.Partition;
import dev.likes.service.store.Notes;
import dev.likes.service.store.PartitionLocks;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.springframework.stereotype.Component;

/** Forgets the items that have no like and no rule: their counts and their names. A later like brings the name again. */
@Component
public class UnlikedItems {

    private final PartitionLocks locks;

    private final Notes notes;

    UnlikedItems(PartitionLocks locks, Notes notes) {
        this.notes = notes;
        this.locks = locks;
    }

    /**
     * Those of these items whose zero was announced under a version below that one. The outbox keeps the announcement, and an
     * item's next version follows the clock.
     */
    public void forget(Partition partition, List<Long> items, long belowVersion) {
        BizType type = partition.type();
        locks.locked(partition, transaction -> {
            var counts = new ItemCounts(transaction.records(), type, items);
            LongFunction<ItemRule> rules = transaction.items().rules(type, items);
            Map<Long, Long> unannounced = notes.times(Notes.Kind.UNANNOUNCED, type, items);
            for (long item : items) {
                if (!rules.apply(item).isSet()
                        && !unannounced.containsKey(item)
                        && counts.version(item) < belowVersion
                        && LongStream.of(counts.of(item)).allMatch(count -> count == 0)) {
                    type.eachReaction()
                            .forEach(reaction -> transaction.records().deleteCount(reaction, item));
                    transaction.names().deleteName(type.id(), item);
                }
            }
            return items;
        });
    }
}
