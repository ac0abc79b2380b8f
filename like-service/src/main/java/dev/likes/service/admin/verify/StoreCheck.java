package dev.likes.service.admin.verify;

import dev.likes.service.delivery.Relays;
import dev.likes.service.feeds.rankings.TrendCheck;
import dev.likes.service.ledger.Announcer;
import dev.likes.service.ledger.ItemCounts;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.OnMismatch;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Window;
import dev.likes.service.store.PartitionLocks;
import dev.likes.service.store.Records;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Compares stored counts and trends with the records, which are the truth. */
@Component
class StoreCheck {

    private static final int ITEMS_PER_STEP = 200;

    private final Records records;
    private final PartitionLocks locks;
    private final Announcer announcer;
    private final Relays relays;
    private final TrendCheck trends;

    StoreCheck(Records records, PartitionLocks locks, Announcer announcer, Relays relays, TrendCheck trends) {
        this.trends = trends;
        this.records = records;
        this.locks = locks;
        this.announcer = announcer;
        this.relays = relays;
    }

    /** The next items that have a count, a record or a trend. */
    List<Long> itemsAfter(Reaction reaction, long bizId) {
        return Stream.of(
                        records.countedItems(reaction, bizId, ITEMS_PER_STEP).stream(),
                        records.recordedItems(reaction, bizId, ITEMS_PER_STEP).stream(),
                        trends.itemsAfter(reaction, bizId, ITEMS_PER_STEP))
                .flatMap(items -> items)
                .distinct()
                .sorted()
                .limit(ITEMS_PER_STEP)
                .toList();
    }

    List<Mismatch> check(Partition partition, Reaction reaction, List<Long> items, OnMismatch onMismatch) {
        List<Mismatch> found = new ArrayList<>(checkCounts(partition, reaction, items, onMismatch));
        for (Window window : trends.readyWindows(partition.type())) {
            String length = Window.spelled(Duration.ofSeconds(window.seconds()));
            trends.check(partition, reaction, window, items, onMismatch)
                    .forEach(right -> found.add(new Mismatch(
                            "stored-trend",
                            right.bizId(),
                            "The " + length + " ranking's sum or buckets are not those of the " + right.likes()
                                    + " records in that window")));
        }
        return found;
    }

    /** Looks first without the lock, so that a healthy store holds up no flush. A flush can fool that look, but not the second. */
    private List<Mismatch> checkCounts(
            Partition partition, Reaction reaction, List<Long> items, OnMismatch onMismatch) {
        List<Long> suspects = wrongCounts(records, reaction, items).stream()
                .map(WrongCount::item)
                .toList();
        if (suspects.isEmpty()) {
            return List.of();
        }
        List<WrongCount> wrong = locks.locked(partition, transaction -> {
            List<WrongCount> certain = wrongCounts(transaction.records(), reaction, suspects);
            if (onMismatch == OnMismatch.REPAIR) {
                var counts = new ItemCounts(
                        transaction.records(),
                        reaction.type(),
                        certain.stream().map(WrongCount::item).toList());
                certain.forEach(each -> counts.set(reaction.id(), each.item(), each.records()));
                announcer.announce(transaction, counts, List.of());
            }
            return certain;
        });
        relays.nudge();
        return wrong.stream()
                .map(each -> new Mismatch(
                        "stored-count",
                        each.item(),
                        "The stored count is " + each.stored() + ", but there are " + each.records() + " records"))
                .toList();
    }

    private record WrongCount(long item, long stored, long records) {}

    private static List<WrongCount> wrongCounts(Records records, Reaction reaction, List<Long> items) {
        Map<Long, Long> tally = records.tally(reaction, items);
        Map<Long, ItemCount> counts = records.counts(reaction, items);
        return items.stream()
                .map(item -> new WrongCount(
                        item, counts.getOrDefault(item, ItemCount.none(item)).count(), tally.getOrDefault(item, 0L)))
                .filter(each -> each.stored() != each.records())
                .toList();
    }
}
